import { chosenName, chosenSheet, closeSheets, sheets, unsaved } from "../state/sheets";
import { FilePicker } from "./FilePicker";

/** Sets `chosenSheet`. */
export function SheetChooser() {
  const sheet = chosenSheet.value;
  if (!sheet) return null;
  return (
    <div class="row chooser">
      <label class="row">
        Sheet
        <select
          value={sheet.name}
          onChange={(event) => {
            chosenName.value = event.currentTarget.value;
          }}
        >
          {sheets.value.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <FilePicker label="Open another" />
      <button type="button" onClick={() => closeSheets([sheet])}>
        Close
      </button>
      {unsaved.value.includes(sheet) && <b class="soft">Changed, and not yet downloaded</b>}
    </div>
  );
}
