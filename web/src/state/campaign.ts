/** What a GM's drop holds besides sheets and the user's own settings. None of it is stored. */

import { signal } from "@preact/signals";
import type { NamedFile, Rules } from "../engine/client";

/** A folder with a glaive.toml of its own, which outranks the user's settings there. */
export interface Folder {
  /** It ends with a slash. */
  path: string;
  rules: Required<Rules>;
}

export const folders = signal<Folder[]>([]);

/** The nearest above the file, as on the command line. */
export function folderOf({ name }: { name: string }): Folder | undefined {
  return folders.value
    .filter(({ path }) => name.startsWith(path))
    .toSorted((a, b) => b.path.length - a.path.length)[0];
}

/** GCS's templates and libraries, to be converted. */
export const gear = signal<NamedFile[]>([]);

export function isGear({ name }: { name: string }) {
  return /\.(gct|eqp|adq|skl|spl)$/i.test(name) && !name.includes("/.");
}
