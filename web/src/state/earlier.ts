/** An earlier release kept corrections in the browser, by name. Each is put on its item here. */

import { effect } from "@preact/signals";
import { engine, type NamedFile } from "../engine/client";
import { setting } from "./settings";
import { editSheet, rulesFor, sheets } from "./sheets";
import { type EarlierCorrection, earlierCorrections, settingsFiles, store } from "./storage";

/** The rules under which each sheet has been looked through. */
const visited = new WeakMap<NamedFile, unknown>();

effect(() => {
  if (!earlierCorrections.value.length) return;
  for (const sheet of sheets.value) {
    if (visited.get(sheet) === rulesFor(sheet)) continue;
    visited.set(sheet, rulesFor(sheet));
    editSheet(sheet.name, corrected).catch(() => "Whatever shows the sheet reports it.");
  }
});

/** Or a correction that was undone would come back. */
export function forgetEarlier(owner: string, item: string, keys: string[]) {
  const gone = earlierFor(owner, item).filter(({ key }) => keys.includes(key));
  const kept = earlierCorrections.value.filter((each) => !gone.includes(each));
  if (gone.length) store(settingsFiles.value, kept);
}

async function corrected(sheet: NamedFile) {
  let { data } = sheet;
  const options = { ...rulesFor(sheet), explain: true, unequipped: true };
  for (const character of (await engine.show(sheet, options)).value) {
    for (const { name, number, own_correction = {} } of character.items) {
      const lacking = earlierFor(character.name, name).filter(
        (each) => !(each.key in own_correction) && !(options.config && isInSettings(each)),
      );
      if (!lacking.length) continue;
      const keys = Object.fromEntries(lacking.map(({ key, value }) => [key, value]));
      data = (await engine.correct({ ...sheet, data }, name, { ...keys, number })).value;
    }
  }
  return { value: data, warnings: [] };
}

/** That release kept a GM's tables in the same place, and those are not the player's own. */
function isInSettings({ owner = "", item, key }: EarlierCorrection) {
  return setting(["characters", owner, "items", item, key]) !== undefined;
}

function earlierFor(owner: string, item: string) {
  return earlierCorrections.value.filter(
    (each) => isSameName(each.item, item) && isSameName(each.owner ?? owner, owner),
  );
}

function isSameName(one: string, other: string) {
  return one.trim().localeCompare(other.trim(), "en", { sensitivity: "accent" }) === 0;
}
