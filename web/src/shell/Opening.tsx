import { useEffect, useRef } from "preact/hooks";
import { opening, outcome } from "../state/opening";
import { replaceSettings, settingsFiles } from "../state/settings";
import { Busy } from "../widgets/Busy";
import { Failure, Notice, Notices } from "../widgets/Notice";

const MOST_NAMED = 8;

function listed(names: string[]) {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** What became of the files that the user last gave. */
export function Opening() {
  const { opened, problems, error, missing, taken, unused } = outcome.value;
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The whole window takes a drop, however far down it is scrolled.
    if (place.current?.hasChildNodes()) place.current.scrollIntoView({ block: "nearest" });
  }, [outcome.value]);
  function dismiss() {
    outcome.value = { problems: [] };
  }
  return (
    <div ref={place} class="stack outcome opening" aria-live="polite">
      {opening.value > 0 && <Busy doing="Opening" />}
      {!!opened?.length && <p class="good">Opened {listed(opened)}.</p>}
      <Notices kind="error" lines={problems} />
      {!!error && <Failure error={error} />}
      {!!missing?.length && (
        <Notice kind="warning">
          Those settings need {missing.join(", ")}. Drop that here too.
        </Notice>
      )}
      {taken?.files === settingsFiles.value && (
        <div class="row">
          <p class="good">
            Your settings now come from {taken.files.map(({ name }) => name).join(", ")}.
            {taken.before.length > 0 && " They replace your earlier rules. Your corrections stay."}
          </p>
          <button type="button" onClick={() => replaceSettings(taken.before).then(dismiss)}>
            Undo
          </button>
          <button type="button" onClick={dismiss}>
            Keep them
          </button>
        </div>
      )}
      {!!unused?.length && (
        <Notice kind="warning">
          Not used: {unused.join(", ")}. Your settings come from one file, with the files that it
          names.
        </Notice>
      )}
      {!taken && (problems.length > 0 || !!error) && (
        <p>
          <button type="button" onClick={dismiss}>
            Dismiss
          </button>
        </p>
      )}
    </div>
  );
}
