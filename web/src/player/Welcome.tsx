import { SAMPLE } from "../engine/sample";
import { addSheets } from "../state/sheets";
import { FilePicker } from "../widgets/FilePicker";

export function Welcome() {
  return (
    <section class="welcome" aria-labelledby="welcome">
      <h2 id="welcome">What can your weapons do in your hands?</h2>
      <p class="lead">
        GLAIVE is a house rule for GURPS. It works out a weapon's damage, speed and reach from its
        weight, length and balance, and from the strength of whoever swings it. This page does the
        arithmetic for your character.
      </p>
      <div class="drop-zone">
        <h3>Drop your character sheet here</h3>
        <p class="soft">A .gcs file from GCS, of any age, or a .gca5 file from GCA 5</p>
        <div class="row">
          <FilePicker label="Choose a sheet" primary />
          <button type="button" onClick={() => addSheets([SAMPLE])}>
            Try a sample
          </button>
        </div>
      </div>
      <ol class="steps">
        <li>
          <h3>See your attacks</h3>
          The new figures stand beside your sheet's, with the working a click away.
        </li>
        <li>
          <h3>Check our guesses</h3>
          No sheet says how long a sword is. Where we had to guess, you can put it right.
        </li>
        <li>
          <h3>Download and play</h3>
          You get a copy for GCS, GCA or Foundry. Your own file is never touched.
        </li>
      </ol>
    </section>
  );
}
