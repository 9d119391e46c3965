/** The designs that the user has collected, each as it was made, for the hands that it was made for. */

import { engine } from "../engine/client";
import type { Recipe } from "./drafts";
import { hands } from "./state";
import { stored } from "./stored";

export type Extension = "eqp" | "gdf";

/** The text of a library that holds one design, for each program. A suit has several rows. */
export type Collected = Record<Extension, string>;

export const collection = stored<Collected[]>("library", [], isSound, { shared: true });

function isSound(value: unknown) {
  return (value as Collected[]).every((each) => typeof each.gdf === "string" && namesOf(each));
}

export function namesOf({ eqp }: Collected): string[] {
  return JSON.parse(eqp).rows.map((row: { description: string }) => row.description);
}

/** The libraries as one, just as if Python had added each design in turn. */
export function joined(extension: Extension) {
  const texts = collection.value.map((each) => each[extension]);
  if (extension === "gdf") {
    return texts.map((text, at) => (at ? text.replace(/^.*?(?=\r\n\r\n)/s, "") : text)).join("");
  }
  const files = texts.map((text) => JSON.parse(text));
  const rows = files.flatMap((file) => file.rows);
  return `${JSON.stringify({ ...files[0], rows }, null, "\t")}\n`;
}

/**
 * Says what was done. A design that the user named replaces an earlier one of that name; any other
 * takes a number after its `usualName`.
 */
export async function collect(recipe: Recipe, usualName: string) {
  const { name } = recipe.settings;
  for (let number = 1; ; number++) {
    const design = await made(recipe, number > 1 ? `${usualName} ${number}` : name);
    const [names, all] = [namesOf(design), collection.value];
    const namesakes = all.filter((each) => namesOf(each).some((it) => names.includes(it)));
    if (namesakes.some(({ eqp, gdf }) => eqp === design.eqp && gdf === design.gdf)) {
      return "Your library already has this.";
    }
    if (namesakes.length && !name) continue;
    if (namesakes.length && !confirm(`Replace the ${name} that is in your library?`)) {
      return "Your library is unchanged. Give this one another name to have both.";
    }
    collection.value = [...all.filter((each) => !namesakes.includes(each)), design];
    return `Your library, below, now has ${names.join(", ")}.`;
  }
}

async function made({ job, kind, settings }: Recipe, name: unknown): Promise<Collected> {
  const options = { ...settings, ...hands.value, name };
  async function text(library: Extension) {
    const { value } = await engine.keep(job, kind, { ...options, library });
    return new TextDecoder().decode(value);
  }
  return { eqp: await text("eqp"), gdf: await text("gdf") };
}
