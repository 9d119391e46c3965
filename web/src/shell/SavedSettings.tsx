import { replaceSettings, settingsFile, settingsFiles } from "../state/settings";
import { earlierCorrections, storageFault, store } from "../state/storage";
import { save } from "../widgets/save";

export function SavedSettings() {
  const file = settingsFile.value;
  if (!settingsFiles.value.length) return null;
  return (
    <section class="card stack" aria-labelledby="saved-settings">
      <h2 id="saved-settings">Your rules and settings</h2>
      <p>
        {storageFault.value === "denied"
          ? "This browser lets the page store nothing, so they will go when you leave it."
          : "This browser remembers them."}{" "}
        As a file, they give anyone the same rules. Corrections to an item are in its sheet.
      </p>
      <div class="row">
        <button type="button" onClick={() => save(file)}>
          Download {file.name}
        </button>
        <button
          type="button"
          onClick={() => confirm("Forget every rule and setting?") && replaceSettings([])}
        >
          Forget them all
        </button>
      </div>
    </section>
  );
}

export function EarlierCorrections() {
  const items = earlierCorrections.value.map(({ owner, item }) =>
    owner ? `${owner}'s ${item}` : item,
  );
  if (!items.length) return null;
  return (
    <section class="card row">
      <p>
        This browser remembers your earlier corrections to {[...new Set(items)].join(", ")}. Each is
        put on its item when you open that sheet, and travels in the download.
      </p>
      <button
        type="button"
        onClick={() =>
          confirm("Forget your earlier corrections?") && store(settingsFiles.value, [])
        }
      >
        Forget those
      </button>
    </section>
  );
}
