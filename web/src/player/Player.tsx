import { engine, type NamedFile } from "../engine/client";
import { failure } from "../engine/start";
import { chosenSheet, rulesFor } from "../state/sheets";
import { Failure } from "../widgets/Notice";
import { SheetChooser } from "../widgets/SheetChooser";
import { useAnswer } from "../widgets/useAnswer";
import { Character } from "./Character";
import { Downloads } from "./Downloads";
import { Glossary } from "./Glossary";
import { Welcome } from "./Welcome";

export function Player() {
  const sheet = chosenSheet.value;
  if (!sheet) return <Welcome />;
  return (
    <>
      <SheetChooser />
      {!failure.value && <Sheet key={sheet.name} sheet={sheet} />}
    </>
  );
}

function Sheet({ sheet }: { sheet: NamedFile }) {
  const options = rulesFor(sheet);
  const { value: shown, error } = useAnswer(
    // The download converts gear that is not equipped too, so its guesses must be on show.
    () => engine.show(sheet, { ...options, explain: true, unequipped: true }),
    [sheet, options],
  );
  if (error) return <Failure error={error} />;
  if (!shown) return <p class="card waiting">Your figures will be here in a moment…</p>;
  return (
    <div class="panes player">
      <div class="stack">
        {shown.value.map((character, index) => (
          <Character key={index} sheet={sheet.name} character={character} />
        ))}
      </div>
      <div class="stack aside">
        <Downloads sheet={sheet} changesRules={shown.value.some((it) => it.carried?.other_rules)} />
        <Glossary />
      </div>
    </div>
  );
}
