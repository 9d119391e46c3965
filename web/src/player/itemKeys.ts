/** The keys that can be corrected on an item, as controls. They are read from the schema. */

import schema from "../../../docs/glaive.schema.json";
import { type Entered, labelOf, type Spec } from "../widgets/Field";

interface Node {
  $ref?: string;
  type?: string;
  description?: string;
  enum?: string[];
  anyOf?: Node[];
  items?: Node;
}

const DEFINITIONS: Record<string, Node> = schema.$defs;
const NODES: Record<string, Node> = schema.$defs.ItemOverride.properties;
/** What a bare number is taken for. */
const UNITS: Record<string, string> = {
  length: "feet",
  weight: "pounds",
  missile_weight: "pounds",
};

export const ITEM_KEYS = Object.keys(NODES);

export function specOf(key: string): Spec {
  const node = NODES[key] ?? {};
  return {
    key,
    label: UNITS[key] ? `${labelOf(key)}, in ${UNITS[key]}` : labelOf(key),
    help: node.description,
    many: node.type === "array",
    // A tick could not tell "no" from "as usual".
    choices: node.type === "boolean" ? ["yes", "no"] : choicesOf(node),
  };
}

/** What `correct` takes for what is in a control. Undefined clears the key. */
export function asStored(key: string, entered: Entered) {
  const type = NODES[key]?.type;
  if (String(entered) === "") return undefined;
  if (type === "boolean") return entered === "yes";
  return type !== "string" && /^[-+]?\d*\.?\d+$/.test(String(entered)) ? Number(entered) : entered;
}

export function asEntered(stored: unknown): Entered {
  if (typeof stored === "boolean") return stored ? "yes" : "no";
  return Array.isArray(stored) ? stored.map(String) : String(stored ?? "");
}

function choicesOf(node: Node): string[] {
  const within = [DEFINITIONS[node.$ref?.split("/").at(-1) ?? ""], node.items, node.anyOf];
  return node.enum ?? within.flat().flatMap((each) => (each ? choicesOf(each) : []));
}
