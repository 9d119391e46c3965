/** The benches of `design`. */

import { type ChartRecord, type DesignRecord, engine, Refusal } from "../engine/client";
import { labelOf } from "../widgets/Field";
import { Item, Printed } from "./Answers";
import { type Draft, drafts } from "./drafts";
import { isSet } from "./Fields";
import { Form } from "./Form";
import { Keep } from "./Keep";
import { useForm } from "./useForm";
import { gistOf, Workbench } from "./Workbench";

export function WeaponBench() {
  return (
    <Design
      draft={drafts.weapon}
      sliders={(it) => ({ weight: it?.weight_lb, length: it?.length_ft, balance: it?.balance })}
    />
  );
}

export function BowBench() {
  return (
    <Design
      draft={drafts.bow}
      sliders={(it) => ({ rating: it?.rated_st, length: it?.length_ft })}
      chief={["crossbow", "composite"]}
    />
  );
}

export function ArmorBench() {
  return (
    <Design
      draft={drafts.armor}
      sliders={(it) => ({ thickness: it?.thickness })}
      chief={["weight", "dr", "locations"]}
    />
  );
}

interface Props {
  draft: Draft;
  sliders(design?: DesignRecord): Record<string, number | string | null | undefined>;
  chief?: string[];
}

function Design({ draft, sliders, chief }: Props) {
  const form = useForm(draft, (kind, asked) => engine.design(kind, { ...asked, chart: true }));
  return (
    <Workbench<DesignRecord>
      controls={<Form form={form} sliders={sliders(form.answer.value?.value)} chief={chief} />}
      answer={form.answer}
      glance={gistOf}
    >
      {(design) => (
        <>
          <Item item={design} price={design.price_words} db={design.db} />
          <Keep form={form} name={design.name} />
          <Charts charts={design.charts} />
        </>
      )}
    </Workbench>
  );
}

function Charts({ charts }: { charts: ChartRecord[] | undefined }) {
  if (!charts?.length) return null;
  return (
    <section class="card">
      <h3>If it were lighter or heavier</h3>
      <div class="pictures">
        {charts.map(({ grip, html }) => (
          <div key={grip}>
            <b>{labelOf(grip)} grip</b>
            {/* The package's own template, which escapes, and holds only figures. */}
            <div dangerouslySetInnerHTML={{ __html: html }} />
          </div>
        ))}
      </div>
    </section>
  );
}

export function MiniBench() {
  const form = useForm(drafts.mini, (_, asked) => engine.mini(asked));
  const sliders = { weight: form.answer.value?.value.weight_lb };
  return (
    <Workbench
      controls={<Form form={form} sliders={sliders} chief={["with_"]} />}
      answer={form.answer}
      glance={({ words }) => words?.rows.slice(1).map((cells) => cells.join(" · ")) ?? []}
    >
      {({ name, words, working }) => (
        <>
          <Printed words={words} working={working} />
          <Keep form={form} name={name} />
        </>
      )}
    </Workbench>
  );
}

export function SuitBench() {
  const form = useForm(drafts.suit, async (_, asked) => {
    // With no layers, Python would take it for one piece of armor.
    if (isSet(asked.layers)) return engine.suit(asked);
    throw new Refusal("A suit needs at least one layer; add one.");
  });
  return (
    <Workbench
      controls={<Form form={form} chief={["layers", "locations", "articulated"]} />}
      answer={form.answer}
      glance={({ words }) => words.map(({ rows }) => rows.at(-1)?.join(" · ") ?? "")}
    >
      {({ name, words: [protection, outlay], working }) => (
        <>
          <Printed words={protection} />
          <Printed words={outlay} working={working} />
          <Keep form={form} name={name} />
        </>
      )}
    </Workbench>
  );
}
