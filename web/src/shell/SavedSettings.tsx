import { remembered, replaceSettings, settingsFile, settingsFiles } from "../state/settings";
import { save } from "../widgets/save";

export function SavedSettings() {
  const file = settingsFile.value;
  if (!settingsFiles.value.length) return null;
  return (
    <section class="card stack" aria-labelledby="saved-settings">
      <h2 id="saved-settings">Your corrections and settings</h2>
      <p>
        {remembered.value
          ? "This browser remembers them."
          : "This browser lets the page store nothing, so they will go when you leave it."}{" "}
        As a file, they give anyone the same figures on the command line.
      </p>
      <div class="row">
        <button type="button" onClick={() => save(file)}>
          Download {file.name}
        </button>
        <button
          type="button"
          onClick={() => confirm("Forget every correction and setting?") && replaceSettings([])}
        >
          Forget them all
        </button>
      </div>
    </section>
  );
}
