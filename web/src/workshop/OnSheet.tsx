/** Putting designs on the wielder's sheet, and reopening them from it. */

import { type DesignedRecord, engine, type NamedFile } from "../engine/client";
import { editSheet, rulesFor } from "../state/sheets";
import type { Done } from "../widgets/useAction";
import { useAnswer } from "../widgets/useAnswer";
import { draftFor, type Recipe, takeUp } from "./drafts";
import { wielder } from "./state";

export function useDesigns(): DesignedRecord[] {
  const sheet = wielder.value;
  const { value } = useAnswer(async () => sheet && engine.designs(sheet), [sheet]);
  return (sheet && value?.value) ?? [];
}

export function OnSheet() {
  const designs = useDesigns().filter(draftFor);
  const sheet = wielder.value?.name;
  if (!sheet || !designs.length) return null;
  return (
    <fieldset class="row made">
      <legend>Designs on this sheet</legend>
      {designs.map(({ name, settings, ...design }) => (
        <button
          key={name}
          type="button"
          onClick={() => takeUp({ ...design, settings: { ...settings, name } }, { sheet, name })}
        >
          Reopen {name}
        </button>
      ))}
    </fieldset>
  );
}

/** Adds the item, or makes it in place of the one called `reopen`. `name` is what the sheet calls it. */
export async function putOn(
  sheet: NamedFile,
  { job, kind, settings }: Recipe,
  reopen?: string,
): Promise<Done & { name?: string }> {
  const namesOn = async (file: NamedFile) =>
    (await engine.designs(file)).value.map((it) => it.name);
  const asked = String(settings.name).toLowerCase();
  let name: string | undefined;
  let said = `${sheet.name} already has this.`;
  const warnings = await editSheet(sheet.name, async (onto) => {
    const before = await namesOn(onto);
    const namesake = reopen ? undefined : before.find((each) => each.toLowerCase() === asked);
    if (namesake && !confirm(`Replace the ${namesake} that is on your sheet?`)) {
      said = "Your sheet is unchanged. Give this one another name to have both.";
      return { value: onto.data, warnings: [] };
    }
    const options = { ...settings, ...rulesFor(onto), onto, reopen, replace: true };
    const result = await engine.keep(job, kind, options);
    const after = await namesOn({ ...onto, data: result.value });
    name = after.find((each) => !before.includes(each)) ?? reopen ?? namesake;
    if (name) said = `${name} is on ${sheet.name}.`;
    return result;
  });
  const next = name && <a href="#sheet">See it, and download your sheet</a>;
  return {
    name,
    warnings,
    said: (
      <>
        {said} {next}
      </>
    ),
  };
}
