import { useState } from "preact/hooks";
import type { Bytes, Result } from "../engine/client";
import { rules } from "../state/settings";
import { chosenSheet, sheets, underOwnRules } from "../state/sheets";
import { settled } from "../state/turns";
import { Busy } from "./Busy";
import { Failure, Notices } from "./Notice";
import { save } from "./save";

interface State {
  busy?: boolean;
  saved?: string;
  warnings?: string[];
  error?: unknown;
  /** What the file was made from. */
  sources?: unknown[];
}

/**
 * `download` waits for any change under way, makes a file and saves it. Put `outcome` by its buttons.
 *
 * The outcome goes once the file is out of date: when the rules or the sheets change, or the plain
 * values that `madeFrom` returns.
 */
export function useDownload(madeFrom: () => unknown[] = () => []) {
  const [state, setState] = useState<State>({});

  function sourcesNow() {
    const shared = [rules, underOwnRules, sheets, chosenSheet].map(({ value }) => value);
    return [...shared, JSON.stringify(madeFrom())];
  }

  async function download(name: string, make: () => Promise<Result<Bytes>>) {
    if (state.busy) return;
    setState({ busy: true });
    await settled();
    const sources = sourcesNow();
    try {
      const { value, warnings } = await make();
      save({ name, data: value });
      setState({ saved: name, warnings, sources });
    } catch (error) {
      setState({ error, sources });
    }
  }

  const outdated = state.sources && sourcesNow().some((each, at) => each !== state.sources?.[at]);
  const { busy, saved, warnings, error }: State = outdated ? {} : state;
  const outcome = (
    <div class="stack outcome" aria-live="polite">
      {busy && <Busy doing="Writing the file" />}
      {saved && <p class="good">Look for {saved} in your downloads.</p>}
      <Notices kind="warning" lines={warnings} />
      {!!error && <Failure error={error} />}
    </div>
  );
  return { download, outcome, saved };
}
