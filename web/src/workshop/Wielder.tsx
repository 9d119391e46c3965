import { batch } from "@preact/signals";
import { SAMPLE } from "../engine/sample";
import { addSheets, chosenName, sheets } from "../state/sheets";
import { FilePicker } from "../widgets/FilePicker";
import { plainSt, sheetPutAside, wielder } from "./state";

// A sheet that has just been opened or chosen is the one that they want to try.
for (const source of [sheets, chosenName]) {
  source.subscribe(() => {
    sheetPutAside.value = false;
  });
}

function choose(name: string) {
  batch(() => {
    if (name) chosenName.value = name;
    sheetPutAside.value = !name;
  });
}

/** Whose hands the workshop works for: an open sheet, or anyone of a given ST. */
export function Wielder() {
  const open = sheets.value;
  return (
    <div class="row">
      {open.length > 0 && (
        <label class="row">
          In the hands of
          <select
            value={wielder.value?.name ?? ""}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {open.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
            <option value="">anyone</option>
          </select>
        </label>
      )}
      {!wielder.value && (
        <label class="row">
          {open.length ? "with ST" : "For anyone with ST"}
          <input
            type="number"
            min={1}
            defaultValue={plainSt.value}
            onInput={({ currentTarget: { valueAsNumber } }) => {
              if (!Number.isNaN(valueAsNumber)) plainSt.value = valueAsNumber;
            }}
          />
        </label>
      )}
      {!open.length && (
        <>
          <FilePicker label="Use your sheet" />
          <button type="button" onClick={() => addSheets([SAMPLE])}>
            Try a sample
          </button>
        </>
      )}
    </div>
  );
}
