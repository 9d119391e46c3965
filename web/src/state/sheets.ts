/** The sheets that the user has opened. Every part sees the same ones, and none is stored. */

import { batch, computed, signal } from "@preact/signals";
import type { Bytes, NamedFile, Result, Rules } from "../engine/client";
import { SAMPLE_PARTY } from "../engine/sample";
import { folderOf, folders, gear } from "./campaign";
import { rules } from "./settings";
import { inTurn } from "./turns";

/** One from a folder is named by its path, from that folder's own name on. */
export const sheets = signal<NamedFile[]>([]);
export const chosenName = signal("");

/** The sheet for parts that work on one at a time. */
export const chosenSheet = computed(
  () => sheets.value.find(({ name }) => name === chosenName.value) ?? sheets.value[0],
);

/** For each sheet that was edited here, by name: what it was when opened or last downloaded. */
const kept = signal<ReadonlyMap<string, Bytes>>(new Map());

/** The sheets with a change that the user does not yet have in a file. */
export const unsaved = computed(() =>
  sheets.value.filter(({ name, data }) => !isSame(kept.value.get(name) ?? data, data)),
);

addEventListener("beforeunload", (event) => {
  if (unsaved.value.length) event.preventDefault();
});

/** The names of the sheets that stay under the rules that they carry, whatever the settings. */
export const underOwnRules = signal<string[]>([]);
const AS_CARRIED: Rules = {};

// Whoever changes the settings means them to apply.
rules.subscribe(() => {
  underOwnRules.value = [];
});

/** For every call about one sheet. With no `config`, Python takes the rules that it carries. */
export function rulesFor(sheet: NamedFile | undefined): Rules {
  if (sheet && underOwnRules.value.includes(sheet.name)) return AS_CARRIED;
  return (sheet && folderOf(sheet)?.rules) ?? rules.value;
}

/**
 * Gives an open sheet new bytes, and resolves to the warnings. A `Refusal` leaves it as it was.
 *
 * `edit` is given the sheet as earlier edits have left it.
 */
export function editSheet(name: string, edit: (sheet: NamedFile) => Promise<Result<Bytes>>) {
  return inTurn(async () => {
    const old = sheets.value.find((each) => each.name === name);
    if (!old) return [];
    const { value: data, warnings } = await edit(old);
    if (isSame(old.data, data) || !sheets.value.includes(old)) return warnings;
    batch(() => {
      if (!kept.value.has(name)) markSaved([old]);
      sheets.value = sheets.value.map((each) => (each === old ? { name, data } : each));
    });
    return warnings;
  });
}

/** Call this with the sheets that a download was made from. */
export function markSaved(files: NamedFile[]) {
  kept.value = new Map([...kept.value, ...files.map(({ name, data }) => [name, data] as const)]);
}

/** What was given takes the place of any samples, and of an earlier file or folder of its name. */
export function addSheets(files: NamedFile[]) {
  if (!files.length) return;
  const given = new Set(files.map(rootOf));
  batch(() => {
    closeSheets(
      sheets.value.filter((file) => given.has(rootOf(file)) || SAMPLE_PARTY.includes(file)),
    );
    const staying = new Set(sheets.value.map(({ name }) => name));
    sheets.value = [...sheets.value, ...files.filter(({ name }) => !staying.has(name))];
    chosenName.value = files[0]?.name ?? "";
  });
}

/** Those with changes that have not been downloaded stay, unless the user agrees to lose them. */
export function closeSheets(files: NamedFile[]) {
  const atRisk = unsaved.value.filter((file) => files.includes(file));
  const names = atRisk.map(({ name }) => name).join(", ");
  const agreed = !names || confirm(`You have not downloaded your changes to ${names}. Lose them?`);
  const closing = files.filter((file) => agreed || !atRisk.includes(file));
  const gone = new Set(closing.map(({ name }) => name));
  batch(() => {
    sheets.value = sheets.value.filter(({ name }) => !gone.has(name));
    kept.value = new Map([...kept.value].filter(([name]) => !gone.has(name)));
    underOwnRules.value = underOwnRules.value.filter((name) => !gone.has(name));
    const open = [...sheets.value, ...gear.value];
    folders.value = folders.value.filter(({ path }) => open.some((it) => it.name.startsWith(path)));
  });
}

/** The folder that the user gave, or the file itself if it came loose. */
export function rootOf({ name }: { name: string }) {
  return name.split("/")[0] ?? name;
}

export function baseName(name: string) {
  return name.slice(name.lastIndexOf("/") + 1);
}

function isSame(one: Bytes, other: Bytes) {
  return one === other || (one.length === other.length && one.every((it, at) => it === other[at]));
}
