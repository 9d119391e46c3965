/** What the browser remembers: the settings, and the corrections that an earlier release left. */

import { batch, signal } from "@preact/signals";
import { parse } from "smol-toml";
import { fromBase85, toBase85 } from "../engine/base85";
import type { NamedFile } from "../engine/client";

export interface EarlierCorrection {
  /** Missing if it is for anyone's item of that name. */
  owner?: string;
  item: string;
  key: string;
  value: unknown;
}

/** An earlier release stored only the list of files, with its corrections in the first. */
interface Stored {
  format: number;
  files: [name: string, base85: string][];
  corrections: EarlierCorrection[];
}

const STORAGE_KEY = "glaive-gcs/settings";
const FORMAT = 1;
/** All that the earlier release let a player correct. */
const MEASURES = ["length", "balance", "bow_st"];

/** The glaive.toml, then the files that it names. Empty if nothing is set. */
export const settingsFiles = signal<NamedFile[]>([]);
export const earlierCorrections = signal<EarlierCorrection[]>([]);
export const storageFault = signal<"denied" | "unreadable" | undefined>(undefined);

load();
// So that a change in this tab does not undo one made in another.
addEventListener("storage", (event) => event.key === STORAGE_KEY && load());

export function store(files: NamedFile[], corrections = earlierCorrections.value) {
  take(files, corrections);
  const stored: Stored = {
    format: FORMAT,
    files: files.map(({ name, data }) => [name, toBase85(data)]),
    corrections,
  };
  withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(stored)));
}

export function tableOf({ data }: NamedFile) {
  return parse(new TextDecoder().decode(data).replace(/\r\n?/g, "\n"));
}

function take(files: NamedFile[], corrections: EarlierCorrection[]) {
  batch(() => {
    settingsFiles.value = files;
    earlierCorrections.value = corrections;
    storageFault.value = undefined;
  });
}

function load() {
  const text = withStorage((storage) => storage.getItem(STORAGE_KEY));
  if (!text) return;
  try {
    const stored: Stored | Stored["files"] = JSON.parse(text);
    const texts = Array.isArray(stored) ? stored : stored.files;
    const files = texts.map(([name, text]) => ({ name, data: fromBase85(text) }));
    const table = files[0] ? tableOf(files[0]) : {};
    if (Array.isArray(stored)) takeEarlier(files, table);
    else if (stored.format === FORMAT) take(files, [...stored.corrections]);
    else storageFault.value = "unreadable";
  } catch {
    storageFault.value = "unreadable";
  }
}

/** A file of nothing but corrections chose no rules, so it is not kept as settings. */
function takeEarlier(files: NamedFile[], { format: _, ...table }: Record<string, unknown>) {
  const values = leavesOf(table);
  const corrections = values.flatMap(([path, value]): EarlierCorrection[] => {
    const [owner, [items, item = "", key = ""]] =
      path[0] === "characters" ? [path[1], path.slice(2)] : [undefined, path];
    return items === "items" && MEASURES.includes(key) ? [{ owner, item, key, value }] : [];
  });
  if (corrections.length === values.length) take([], corrections);
  else
    take(
      files,
      corrections.filter(({ owner }) => owner),
    );
}

function leavesOf(value: unknown, path: string[] = []): [string[], unknown][] {
  if (typeof value !== "object" || Array.isArray(value)) return [[path, value]];
  return Object.entries(value ?? {}).flatMap(([key, each]) => leavesOf(each, [...path, key]));
}

export function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    storageFault.value = "denied";
    return undefined;
  }
}
