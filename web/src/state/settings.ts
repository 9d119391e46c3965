/** The rules and settings that the user has chosen. They are kept as a glaive.toml, which Python judges. */

import { computed } from "@preact/signals";
import type { TomlTable, TomlValue } from "smol-toml";
import schema from "../../../docs/glaive.schema.json";
import { engine, type NamedFile, Refusal, type Rules } from "../engine/client";
import { roster } from "../engine/roster";
import { SAMPLE } from "../engine/sample";
import { started } from "../engine/start";
import { settingsFiles, store, tableOf } from "./storage";
import { inTurn } from "./turns";

export { settingsFiles, tableOf };

/** Where a value is in the file, such as `["options", "readying"]`. */
export type Keys = string[];

const FORMAT = schema.properties.format.default;

/** The glaive.toml as it is downloaded, even if nothing is set. */
export const settingsFile = computed<NamedFile>(() => ({
  name: schema.title,
  data: settingsFiles.value[0]?.data ?? new TextEncoder().encode(`format = ${FORMAT}\n`),
}));

/** For every call to the engine. With nothing set, it need not wait for pydantic. */
export const rules = computed<Rules>(() => ({
  config: settingsFiles.value.length ? settingsFiles.value : undefined,
}));

const table = computed(() => tableOf(settingsFile.value));

export function setting(keys: Keys): TomlValue | undefined {
  return keys.reduce<TomlValue | undefined>(
    (within, key) =>
      isTable(within) ? new Map(Object.entries(within)).get(spelling(within, key)) : undefined,
    table.value,
  );
}

/** Sets values, or removes those that are undefined. A `Refusal` leaves the settings as they were. */
export function changeSettings(...changes: [Keys, TomlValue | undefined][]): Promise<void> {
  return keep(async () => {
    const wanted = changes.reduce((old, change) => changed(old, ...change), table.value);
    const [{ name, data } = settingsFile.value, ...named] = settingsFiles.value;
    const toml = await (await started).rewrite(new TextDecoder().decode(data), wanted);
    if (toml.trim() === `format = ${FORMAT}`) return [];
    const files = [{ name, data: new TextEncoder().encode(toml) }, ...named];
    if (changes.some(([[first], value]) => first === "check" && value !== undefined)) {
      await verifyChecks(files);
    }
    return files;
  });
}

/** Takes a whole glaive.toml and the files that it names, or none to forget everything. */
export function replaceSettings(files: NamedFile[]): Promise<void> {
  return keep(async () => files);
}

/** The first settings that Python reads are slow, so call this when some are likely to come. */
export function expectSettings() {
  if (!warmed) verify([settingsFile.value]).catch(() => "The change itself will report it.");
  warmed = true;
}

let warmed = false;

function keep(next: () => Promise<NamedFile[]>) {
  return inTurn(async () => {
    const files = await next();
    if (files.length) await verify(files);
    store(files);
  });
}

function verify(config: NamedFile[]) {
  return engine.show(SAMPLE, { config });
}

/** Only `check` knows the names of the checks. */
async function verifyChecks(config: NamedFile[]) {
  await verify(config);
  const { value } = await roster.check([SAMPLE], { config }, { progress() {} });
  const text = value.errors[0]?.message;
  if (text) throw new Refusal(text);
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
