import { useState } from "preact/hooks";
import type { NamedFile } from "../engine/client";
import {
  changeSettings,
  expectSettings,
  replaceSettings,
  setting,
  settingsFiles,
} from "../state/settings";
import { Failure } from "../widgets/Notice";
import { Control } from "./Control";
import { CHIEF, SECTIONS, type Setting } from "./schema";

const EVERY = [...CHIEF, ...SECTIONS.flatMap(({ settings }) => settings)];

function changedAmong(settings: Setting[]) {
  return settings.filter(
    ({ keys, default: usual = "" }) => `${setting(keys) ?? usual}` !== `${usual}`,
  );
}

export function Rules() {
  const [error, setError] = useState<unknown>();
  // On a phone the list would push the comparison far down.
  const [open, setOpen] = useState(() => matchMedia("(min-width: 60rem)").matches);
  const [lastReset, setLastReset] = useState<Record<"before" | "after", NamedFile[]>>();
  const undoable = lastReset?.after === settingsFiles.value;
  const changed = changedAmong(EVERY);
  const named = settingsFiles.value.slice(1).map(({ name }) => name);

  async function reset() {
    if (!changed.length) return;
    const before = settingsFiles.value;
    const removals = changed.map(({ keys }): [string[], undefined] => [keys, undefined]);
    await changeSettings(...removals);
    setLastReset({ before, after: settingsFiles.value });
  }

  function resetOrUndo() {
    (undoable ? replaceSettings(lastReset.before) : reset()).then(
      () => setError(undefined),
      setError,
    );
  }

  return (
    <details
      class="card rules"
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      onFocusIn={expectSettings}
    >
      <summary>
        <h3>Your rules</h3> <Changed count={changed.length} />
      </summary>
      <div class="stack">
        {CHIEF.map((each) => (
          <Control key={each.label} setting={each} />
        ))}
        {SECTIONS.map(({ keys, label, description, settings }, index) => (
          <details key={keys.join(".")} open={!index}>
            <summary>
              {label} <Changed count={changedAmong(settings).length} />
            </summary>
            <div class="stack">
              <small>{description}</small>
              {settings.map((each) => (
                <Control key={each.label} setting={each} />
              ))}
            </div>
          </details>
        ))}
        <button type="button" onClick={resetOrUndo}>
          {undoable ? "Undo the reset" : "Reset these rules"}
        </button>
        {!!error && <Failure error={error} />}
        <small>
          Drop a glaive.toml here to use it. What else it holds, such as corrections to items,
          applies too and is kept. {named.length > 0 && `Yours also uses ${named.join(", ")}.`}
        </small>
      </div>
    </details>
  );
}

function Changed({ count }: { count: number }) {
  return count ? <span class="badge">{count} changed</span> : null;
}
