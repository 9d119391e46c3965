import { SAMPLE_PARTY } from "../engine/sample";
import { failure } from "../engine/start";
import { gear } from "../state/campaign";
import { addSheets, closeSheets, sheets } from "../state/sheets";
import { FilePicker } from "../widgets/FilePicker";
import { Handouts, Kit } from "./Handouts";
import { Results } from "./Results";
import { Rules } from "./Rules";

export function Gm() {
  const any = sheets.value.length > 0;
  return (
    <div class="stack gm">
      <header class="row">
        <h2>Your campaign</h2>
        {(any || gear.value.length > 0) && (
          <div class="row">
            <FilePicker label="Add files" />
            <FilePicker label="Add a folder" folder />
            <button
              type="button"
              onClick={() => {
                gear.value = [];
                closeSheets(sheets.value);
              }}
            >
              Close all
            </button>
          </div>
        )}
      </header>
      {failure.value ? null : any ? (
        <Results />
      ) : (
        <div class="panes campaign">
          <Invitation />
          <Rules />
          <div class="stack">
            <Kit />
            <Handouts />
          </div>
        </div>
      )}
    </div>
  );
}

function Invitation() {
  return (
    <div class="drop-zone">
      <h3>Drop your party here</h3>
      <p class="soft">
        A few sheets, or a whole folder of them. You will see who gains and who loses under GLAIVE,
        and can try other rules before anyone's sheet changes. GCS's templates and libraries are
        converted too.
      </p>
      <div class="row">
        <FilePicker label="Choose sheets" primary />
        <FilePicker label="Choose a folder" folder />
        <button type="button" onClick={() => addSheets(SAMPLE_PARTY)}>
          Try a sample party
        </button>
      </div>
    </div>
  );
}
