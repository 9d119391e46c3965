/** The settings for a job on all the sheets. */

import { computed } from "@preact/signals";
import schema from "../../../docs/glaive.schema.json";
import type { NamedFile } from "../engine/client";
import type { RosterRules } from "../engine/roster";
import { folders } from "../state/campaign";
import { rules, settingsFiles } from "../state/settings";

/** With folders that have their own, the user's go above all, and Python finds the nearest. */
export const campaignRules = computed<RosterRules>(() => {
  const nested = folders.value.flatMap(({ rules }) => rules.config);
  return nested.length ? { beside: [...aboveAll(settingsFiles.value), ...nested] } : rules.value;
});

/** In the folder that they came in, where their paths start, and at the top for other sheets. */
function aboveAll([own, ...named]: NamedFile[]) {
  if (!own) return [];
  const folder = own.name.replace(/[^/]*$/, "");
  const files = [{ ...own, name: folder + schema.title }, ...named];
  const inside = files.filter(({ name }) => name.startsWith(folder));
  return [...inside.map(({ name, data }) => ({ name: name.slice(folder.length), data })), ...files];
}
