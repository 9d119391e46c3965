import { batch } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { type BarRecord, engine } from "../engine/client";
import { chosenName, rulesFor, sheets } from "../state/sheets";
import type { Spec } from "../widgets/Field";
import { FilePicker } from "../widgets/FilePicker";
import { useAnswer } from "../widgets/useAnswer";
import { Printed } from "./Answers";
import { drafts } from "./drafts";
import { Fields, MoreFields } from "./Fields";
import { Slider } from "./Slider";
import { sheetPutAside, wielder } from "./state";
import { among } from "./useForm";
import { Workbench } from "./Workbench";

const draft = drafts.hit;
/** The sheets give the choices of these, each with what it means to choose none. */
const FROM_SHEETS: Record<string, string> = {
  weapon: "(the most harmful)",
  mode: "(the most harmful)",
  location: "(the torso)",
};

export function HitBench() {
  const sheet = wielder.value;
  const target = sheets.value.find(({ name }) => name === draft.value.target);
  const rules = rulesFor(sheet ?? target);
  const { damage, weapon, dr } = draft.value;
  const listed = useAnswer(
    () => engine.fields("hit", "", { ...rules, wielder: sheet, target, weapon }),
    [rules, sheet, target, weapon],
  );
  const all = listed.value?.value ?? [];
  const lists = all
    .filter(({ key, choices }) => key in FROM_SHEETS && choices.length)
    .map(({ key, choices }) => ({ key, choices, empty: FROM_SHEETS[key], strict: true }));
  const more = all.filter(({ key }) => !(key in FROM_SHEETS) && key !== "dr");
  // A choice that was made for another sheet is dropped.
  const valid = lists.filter(({ key, choices }) => choices.includes(draft.value[key] as string));
  const chosen = sheet ? valid : valid.filter(({ key }) => key === "location");
  const answer = useAnswer(
    async () =>
      listed.value &&
      engine.hit(sheet ?? String(damage), {
        ...rules,
        ...among([...more, ...chosen], draft.value),
        ...(target ? { target } : { dr }),
        explain: true,
      }),
    [draft.value, listed.value],
  );
  const attack: Spec[] = sheet
    ? lists.filter(({ key }) => key !== "location")
    : [{ key: "damage", help: "Such as 2d+1 cut." }];
  return (
    <Workbench
      controls={
        <>
          <Fields fields={attack} draft={draft} />
          <Target />
          {!target && (
            <Slider
              field={{ key: "dr", label: "Target's DR" }}
              given={dr}
              set={(dr) => draft.change({ dr })}
            />
          )}
          <Fields fields={lists.filter(({ key }) => key === "location")} draft={draft} />
          <MoreFields title="Misses and house rules" fields={more} draft={draft} />
        </>
      }
      answer={listed.error ? { error: listed.error } : answer}
      glance={({ words }) => words?.lines.slice(0, 4) ?? []}
    >
      {({ words, working }) => (
        <Printed words={words} working={working}>
          <Bars bars={words?.bars ?? []} />
        </Printed>
      )}
    </Workbench>
  );
}

/** A sheet that is opened here is the target, if it was asked for as one or there is an attacker. */
function Target() {
  const names = sheets.value.map(({ name }) => name);
  const attacker = wielder.value?.name;
  const last = useRef({ names, attacker });
  const wasAsked = useRef(false);
  useEffect(() => {
    const before = last.current;
    last.current = { names, attacker };
    const arrival = names.find((name) => !before.names.includes(name));
    const staying = names.find((name) => name === before.attacker);
    if (!arrival || !(staying || wasAsked.current)) return;
    wasAsked.current = false;
    batch(() => {
      draft.change({ target: arrival });
      if (staying) chosenName.value = staying;
    });
    sheetPutAside.value = !staying;
  });
  const field = { key: "target", choices: names, empty: "(anyone)", strict: true };
  return (
    <>
      {names.length > 0 && <Fields fields={[field]} draft={draft} />}
      <div
        onInput={() => {
          wasAsked.current = true;
        }}
      >
        <FilePicker label="Open a target's sheet" />
      </div>
    </>
  );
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
