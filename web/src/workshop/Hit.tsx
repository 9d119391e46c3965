import { type BarRecord, engine, type NamedFile } from "../engine/client";
import { rules } from "../state/settings";
import { sheets } from "../state/sheets";
import { useAnswer } from "../widgets/useAnswer";
import { Answered, Printed } from "./Answers";
import { Field } from "./Field";
import { Slider } from "./Slider";
import { drafts, wielder } from "./state";

const draft = drafts.hit;

export function HitBench() {
  const sheet = wielder.value;
  const target = sheets.value.find(({ name }) => name === draft.value.target);
  const weapons = useAnswer(() => weaponsOf(sheet), [sheet, rules.value]).value ?? [];
  const places = useAnswer(() => placesOn(target), [target, rules.value]).value ?? [];
  // A choice that was made for another sheet is dropped.
  const weapon = weapons.find((name) => name === draft.value.weapon);
  const location = places.find((name) => name === draft.value.location);
  const { damage, mode, dr, skill, defense } = draft.value;
  const answer = useAnswer(
    () =>
      engine.hit(sheet ?? String(damage), {
        ...rules.value,
        ...(sheet && { weapon, mode }),
        ...(target ? { target } : { dr }),
        location,
        skill: whole(skill),
        defense: whole(defense),
        explain: true,
      }),
    [draft.value, rules.value, sheet, target, weapon, location],
  );
  return (
    <div class="panes bench">
      <div class="card stack">
        {sheet ? (
          <>
            {weapons.length > 0 && (
              <Field
                field={{ key: "weapon", choices: weapons }}
                draft={draft}
                empty="(the most harmful)"
              />
            )}
            <Field
              field={{ key: "mode", help: "Such as thrust. Empty takes the most harmful." }}
              draft={draft}
              label="Attack"
            />
          </>
        ) : (
          <Field key="damage" field={{ key: "damage", help: "Such as 2d+1 cut." }} draft={draft} />
        )}
        {sheets.value.length > 0 && (
          <Field
            field={{ key: "target", choices: sheets.value.map(({ name }) => name) }}
            draft={draft}
            empty="(anyone)"
          />
        )}
        {!target && <Slider field={{ key: "dr" }} draft={draft} label="Target's DR" />}
        {places.length > 0 && <Field field={{ key: "location", choices: places }} draft={draft} />}
        <details>
          <summary>Count misses too</summary>
          <div class="fields">
            <Field field={{ key: "skill" }} draft={draft} label="Attacker's skill" />
            <Field field={{ key: "defense" }} draft={draft} label="Target's defense" />
          </div>
        </details>
      </div>
      <Answered answer={answer}>
        {({ words, working }) => (
          <Printed words={words} working={working}>
            <Bars bars={words?.bars ?? []} />
          </Printed>
        )}
      </Answered>
    </div>
  );
}

/** Text that is no number goes as it is, for Python to refuse. */
function whole(text: unknown) {
  if (!text) return undefined;
  return Number.isNaN(Number(text)) ? text : Number(text);
}

async function weaponsOf(sheet: NamedFile | undefined) {
  if (!sheet) return [];
  const [character] = (await engine.show(sheet, { ...rules.value, unequipped: true })).value;
  const armed = character?.items.filter((item) => item.modes.length || item.stock_modes.length);
  return [...new Set(armed?.map(({ name }) => name))];
}

/** A blow at a random place lists every place that the target has. */
async function placesOn(target: NamedFile | undefined) {
  const { value } = await engine.hit("1d", { ...rules.value, target, location: "random" });
  return [...new Set([value, ...value.locations].map(({ location }) => location))];
}

function Bars({ bars }: { bars: BarRecord[] }) {
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  return (
    <table class="bars">
      <thead>
        <tr>
          <th scope="col">Injury</th>
          <th scope="col">Chance</th>
        </tr>
      </thead>
      <tbody>
        {bars.map(({ injury, percent, chance }) => (
          <tr key={injury}>
            <td>{injury}</td>
            <td>
              <span style={{ width: `${(75 * chance) / tallest}%` }} /> {percent}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
