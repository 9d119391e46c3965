/** Corrections and settings. They are kept as the text of a glaive.toml, which Python judges. */

import { computed, signal } from "@preact/signals";
import { parse, stringify, type TomlTable, type TomlValue } from "smol-toml";
import schema from "../../../docs/glaive.schema.json";
import { engine, type NamedFile, type Rules } from "../engine/client";
import { SAMPLE } from "../engine/sample";

/** Where a value is in the file, such as `["options", "readying"]`. */
export type Keys = string[];

const STORAGE_KEY = "glaive-gcs/glaive.toml";

/** False in a browser that lets the page store nothing. */
export const remembered = signal(true);
const text = signal(withStorage((storage) => storage.getItem(STORAGE_KEY)) ?? "");

// So that a change in this tab does not undo one made in another.
addEventListener("storage", (event) => {
  if (event.key === STORAGE_KEY) text.value = event.newValue ?? "";
});

/** The glaive.toml, if anything is set. */
export const settingsFile = computed(() => (text.value ? fileOf(text.value) : undefined));

/** For every call to the engine. With nothing set, it need not wait for pydantic. */
export const rules = computed<Rules>(() => ({
  config: settingsFile.value && [settingsFile.value],
}));

const table = computed(() => parse(text.value));

export function setting(keys: Keys): TomlValue | undefined {
  return keys.reduce<TomlValue | undefined>(
    (within, key) =>
      isTable(within) ? new Map(Object.entries(within)).get(spelling(within, key)) : undefined,
    table.value,
  );
}

/** Sets a value, or removes it if undefined. A `Refusal` leaves the settings as they were. */
export function changeSetting(keys: Keys, value: TomlValue | undefined): Promise<void> {
  return inTurn(() => {
    const { format = schema.properties.format.default, ...rest } = changed(
      table.value,
      keys,
      value,
    );
    return Object.keys(rest).length ? stringify({ format, ...rest }) : "";
  });
}

/** Takes a whole glaive.toml, or "" to forget everything. */
export function replaceSettings(toml: string): Promise<void> {
  return inTurn(() => toml);
}

/** The first settings that Python reads are slow, so call this when some are likely to come. */
export function expectSettings() {
  if (!warmed) verify("").catch(() => "The change itself will report it.");
  warmed = true;
}

let warmed = false;
let lastChange: Promise<unknown> = Promise.resolve();

/** Resolves once every change so far is stored or refused. A click can end an edit, too. */
export function settled() {
  return lastChange;
}

/** Each change waits for the one before it, which it builds on. */
function inTurn(next: () => string) {
  const change = lastChange.then(async () => {
    const toml = next();
    if (toml) await verify(toml);
    text.value = toml;
    withStorage((storage) => storage.setItem(STORAGE_KEY, toml));
  });
  lastChange = change.catch(() => "Its caller reports it.");
  return change;
}

function verify(toml: string) {
  return engine.show(SAMPLE, { config: [fileOf(toml)] });
}

function fileOf(toml: string): NamedFile {
  return { name: schema.title, data: new TextEncoder().encode(toml) };
}

/** A copy, without any table that the change leaves empty. */
function changed(old: TomlTable, [first = "", ...rest]: Keys, value?: TomlValue): TomlTable {
  const key = spelling(old, first);
  const entries = new Map(Object.entries(old));
  const within = entries.get(key);
  const inner = rest.length ? changed(isTable(within) ? within : {}, rest, value) : value;
  if (inner === undefined || (isTable(inner) && !Object.keys(inner).length)) entries.delete(key);
  else entries.set(key, inner);
  return Object.fromEntries(entries);
}

/** Python refuses two tables whose names differ only in case, so keep the one that is there. */
function spelling(within: TomlTable, key: string) {
  return Object.keys(within).find((each) => each.toLowerCase() === key.toLowerCase()) ?? key;
}

function isTable(value: unknown): value is TomlTable {
  return typeof value === "object" && !Array.isArray(value);
}

function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    remembered.value = false;
    return undefined;
  }
}
