import type { Bytes, Result } from "../engine/client";
import { rules } from "../state/settings";
import { chosenSheet, sheets, underOwnRules } from "../state/sheets";
import { save } from "./save";
import { useAction } from "./useAction";

/** An action that saves a file. It is outdated by a change of rules, of sheets, or in `madeFrom`. */
export function useDownload(madeFrom: () => unknown[] = () => []) {
  const { act, outcome, done } = useAction("Writing the file", () => [
    ...[rules, underOwnRules, sheets, chosenSheet].map(({ value }) => value),
    ...madeFrom(),
  ]);

  function download(name: string, make: () => Promise<Result<Bytes>>) {
    return act(async () => {
      const { value, warnings } = await make();
      save({ name, data: value });
      return { said: `Look for ${name} in your downloads.`, warnings };
    });
  }

  return { download, outcome, saved: done };
}
