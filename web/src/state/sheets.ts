/** The sheets that the user has opened. Every part sees the same ones, and none is stored. */

import { batch, computed, signal } from "@preact/signals";
import type { NamedFile } from "../engine/client";
import { SAMPLE_PARTY } from "../engine/sample";

/** One from a folder is named by its path, from that folder's own name on. */
export const sheets = signal<NamedFile[]>([]);
export const chosenName = signal("");

/** The sheet for parts that work on one at a time. */
export const chosenSheet = computed(
  () => sheets.value.find(({ name }) => name === chosenName.value) ?? sheets.value[0],
);

/** What was given takes the place of any samples, and of an earlier file or folder of its name. */
export function addSheets(files: NamedFile[]) {
  if (!files.length) return;
  const given = new Set(files.map(rootOf));
  const kept = sheets.value.filter(
    (file) => !given.has(rootOf(file)) && !SAMPLE_PARTY.includes(file),
  );
  batch(() => {
    sheets.value = [...kept, ...files];
    chosenName.value = files[0]?.name ?? "";
  });
}

export function closeSheet(sheet: NamedFile) {
  sheets.value = sheets.value.filter((each) => each !== sheet);
}

/** The folder that the user gave, or the file itself if it came loose. */
export function rootOf({ name }: { name: string }) {
  return name.split("/")[0] ?? name;
}

export function baseName(name: string) {
  return name.slice(name.lastIndexOf("/") + 1);
}
