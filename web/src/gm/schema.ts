/** The settings that get a control, read from glaive.toml's schema. */

import schema from "../../../docs/glaive.schema.json";
import type { Keys } from "../state/settings";
import { labelOf } from "../widgets/Field";

interface Node {
  $ref?: string;
  type?: string;
  description?: string;
  default?: string | number | boolean;
  enum?: string[];
  enumDescriptions?: string[];
  items?: Node;
  properties?: Record<string, Node>;
}

export interface Setting extends Node {
  keys: Keys;
  label: string;
}

interface Section extends Setting {
  settings: Setting[];
}

/** The file's version, and the names of other files, which come with a drop. */
const HIDDEN = ["format", "mappings", "check.baseline"];

/** A table's own settings, after those of the tables in it. One of the user's own names has none. */
function sectionsOf(table: Setting): Section[] {
  const definitions: Record<string, Node> = schema.$defs;
  const all = Object.entries(table.properties ?? {})
    .map(([key, node]) => ({
      ...definitions[node.$ref?.split("/").at(-1) ?? ""],
      ...node,
      keys: [...table.keys, key],
      label: labelOf(key),
    }))
    .filter(({ keys }) => !HIDDEN.includes(keys.join(".")));
  const settings = all.filter(({ type }) => type !== "object");
  return [...all.flatMap(sectionsOf), ...(settings.length ? [{ ...table, settings }] : [])];
}

const sections = sectionsOf({ ...schema, keys: [], label: "" });

const top = sections.at(-1)?.settings ?? [];

/** Those above every table are always on show, but a list among them is long enough to fold. */
export const CHIEF = top.filter(({ items }) => !items);
export const SECTIONS: Section[] = [
  ...top.filter(({ items }) => items).map((list) => ({ ...list, settings: [list] })),
  ...sections.slice(0, -1),
];
