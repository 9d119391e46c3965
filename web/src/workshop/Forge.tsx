import { signal } from "@preact/signals";
import { engine, type Keywords } from "../engine/client";
import { Field } from "../widgets/Field";
import { useAnswer } from "../widgets/useAnswer";
import { Answered, Item, Printed } from "./Answers";
import { Form } from "./Form";
import { Keep } from "./Keep";
import { hands, wielder } from "./state";

function ware(title: string, like: string) {
  return { title, draft: signal<Keywords>({ like, skill: 14, quality: "fine" }) };
}

const WARES = {
  melee: ware("A hand weapon", "Broadsword"),
  ranged: ware("A bow, or a thrown weapon", "Longbow"),
  armor: ware("Armor", "Mail Shirt"),
  shield: ware("A shield", "Medium Shield"),
  jewelry: { title: "Jewelry", draft: signal<Keywords>({ skill: 33, power: ["Luck=15"] }) },
};
type Ware = keyof typeof WARES;

const chosen = signal<Ware>("melee");
const ownWork = signal(false);

export function ForgeBench() {
  const kind = chosen.value;
  const { draft } = WARES[kind];
  const smith = ownWork.value ? wielder.value : undefined;
  const keywords = () => (smith ? { ...draft.value, skill: undefined, smith } : draft.value);
  const answer = useAnswer(
    () => engine.forge(kind, { ...keywords(), ...hands.value, explain: true }),
    [draft.value, hands.value, smith],
  );
  return (
    <div class="panes bench">
      <div class="card stack">
        <div class="field">
          <label for="ware">What to make</label>
          <select
            id="ware"
            value={kind}
            onChange={(event) => {
              chosen.value = event.currentTarget.value as Ware;
            }}
          >
            {Object.entries(WARES).map(([id, { title }]) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </div>
        {wielder.value && (
          <Field
            field={{ key: "smith", flag: true, label: "My character is the smith" }}
            value={ownWork.value}
            set={(on) => {
              ownWork.value = !!on;
            }}
          />
        )}
        <Form
          key={kind}
          job="forge"
          kind={kind}
          draft={draft}
          sliders={smith ? {} : { skill: undefined }}
          chief={["quality", "material"]}
          without={smith && "skill"}
        />
      </div>
      <Answered answer={answer}>
        {({ name, words, working, item }) => (
          <>
            <Printed words={words} working={working} />
            <Item item={item} />
            <Keep job="forge" kind={kind} name={name} keywords={keywords} />
          </>
        )}
      </Answered>
    </div>
  );
}
