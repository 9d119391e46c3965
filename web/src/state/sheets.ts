/** The sheets that the user has opened. Every part sees the same ones, and none is stored. */

import { batch, computed, signal } from "@preact/signals";
import type { NamedFile } from "../engine/client";

export const sheets = signal<NamedFile[]>([]);
export const chosenName = signal("");

/** The sheet for parts that work on one at a time. */
export const chosenSheet = computed(
  () => sheets.value.find(({ name }) => name === chosenName.value) ?? sheets.value[0],
);

/** Files that the browser would not hand over. Python judges the others. */
export const unopened = signal<string[]>([]);

/** A file takes the place of an earlier one of its name, as it is that sheet saved again. */
export function addSheets(files: NamedFile[]) {
  batch(() => {
    const byName = new Map([...sheets.value, ...files].map((file) => [file.name, file]));
    sheets.value = [...byName.values()];
    chosenName.value = files[0]?.name ?? chosenName.value;
  });
}

export function closeSheet(sheet: NamedFile) {
  sheets.value = sheets.value.filter((each) => each !== sheet);
}

/** All that is dropped or picked arrives here. */
export async function openFiles(files: File[]) {
  const read: NamedFile[] = [];
  const failed: string[] = [];
  for (const file of files) {
    try {
      read.push({ name: file.name, data: new Uint8Array(await file.arrayBuffer()) });
    } catch {
      failed.push(`${file.name}: this cannot be opened; if it is a folder, give the sheets in it`);
    }
  }
  unopened.value = failed;
  addSheets(read);
}
