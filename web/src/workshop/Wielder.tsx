import { batch } from "@preact/signals";
import { SAMPLE } from "../engine/sample";
import { addSheets, chosenName, sheets } from "../state/sheets";
import { FilePicker } from "../widgets/FilePicker";
import { AVERAGE, anyone, bench, sheetPutAside, wielder } from "./state";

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

/** Whose hands the workshop works for: an open sheet, or anyone of a given ST and size. */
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
              <option key={name} value={name}>
                {name}
              </option>
            ))}
            <option value="">anyone</option>
          </select>
        </label>
      )}
      {!wielder.value && bench.value !== "hit" && (
        <>
          <Figure name="st" label={open.length ? "with ST" : "For anyone with ST"} />
          <Figure name="sm" label="and Size Modifier" />
        </>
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

function Figure({ name, label }: { name: keyof typeof AVERAGE; label: string }) {
  return (
    <label class="row">
      {label}
      <input
        type="number"
        placeholder={String(AVERAGE[name])}
        defaultValue={anyone[name].peek()}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          anyone[name].value = Number.isNaN(valueAsNumber) ? AVERAGE[name] : valueAsNumber;
        }}
      />
    </label>
  );
}
