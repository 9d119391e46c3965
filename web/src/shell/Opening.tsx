import { opening, outcome } from "../state/opening";
import { replaceSettings, settingsFiles } from "../state/settings";
import { Busy } from "../widgets/Busy";
import { Failure, Notice, Notices } from "../widgets/Notice";

/** What became of the files that the user last gave. */
export function Opening() {
  const { problems, error, missing, taken, unused } = outcome.value;
  function dismiss() {
    outcome.value = { problems: [] };
  }
  return (
    <div class="stack outcome opening" aria-live="polite">
      {opening.value > 0 && <Busy doing="Opening" />}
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
          Not used: {unused.join(", ")}. Here one file of settings, with the files that it names,
          applies to every sheet.
        </Notice>
      )}
    </div>
  );
}
