import { useMemo } from "preact/hooks";
import { engine } from "../engine/client";
import { Field } from "../widgets/Field";
import { Item, Printed } from "./Answers";
import { forgings, ownWork } from "./drafts";
import { Form } from "./Form";
import { Keep } from "./Keep";
import { type Ware, ware, wielder } from "./state";
import { useForm } from "./useForm";
import { gistOf, Workbench } from "./Workbench";

const TITLES: Record<Ware, string> = {
  melee: "A hand weapon",
  ranged: "A bow, or a thrown weapon",
  armor: "Armor",
  shield: "A shield",
  jewelry: "Jewelry",
};

export function ForgeBench() {
  return (
    <>
      <div class="row">
        <label for="ware">What to make</label>
        <select
          id="ware"
          value={ware.value}
          onChange={(event) => {
            ware.value = event.currentTarget.value as Ware;
          }}
        >
          {Object.entries(TITLES).map(([id, title]) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        {wielder.value && (
          <Field
            field={{ key: "smith", flag: true, label: "My character is the smith" }}
            value={ownWork.value}
            set={(on) => {
              ownWork.value = !!on;
            }}
          />
        )}
      </div>
      <Forging key={ware.value} kind={ware.value} />
    </>
  );
}

function Forging({ kind }: { kind: Ware }) {
  const smith = ownWork.value ? wielder.value : undefined;
  const bySheet = useMemo(() => smith && { smith, skill: undefined }, [smith]);
  const form = useForm(forgings[kind], engine.forge, bySheet);
  const chief = ["quality", "material", "enhance", "power"];
  return (
    <Workbench
      controls={<Form form={form} sliders={{ skill: undefined }} chief={chief} />}
      answer={form.answer}
      glance={({ words, item }) => [...(words?.lines ?? []), ...gistOf(item).slice(0, 2)]}
    >
      {({ name, words, working, item, db }) => (
        <>
          <Printed words={words} working={working} />
          <Item item={item} db={db} />
          <Keep form={form} name={name} />
        </>
      )}
    </Workbench>
  );
}
