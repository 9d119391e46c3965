import type { ComponentType } from "preact";
import { failure } from "../engine/start";
import { Notice } from "../widgets/Notice";
import { ArmorBench, BowBench, MiniBench, SuitBench, WeaponBench } from "./Designs";
import { FitBench } from "./Fit";
import { ForgeBench } from "./Forge";
import { HitBench } from "./Hit";
import { Library } from "./Library";
import { OnSheet } from "./OnSheet";
import { type Bench, bench } from "./state";
import { unreadable } from "./stored";
import { Wielder } from "./Wielder";

const BENCHES: Record<Bench, [title: string, lead: string, View: ComponentType]> = {
  weapon: [
    "Weapon",
    "Drag the sliders, and watch what the weapon does in these hands.",
    WeaponBench,
  ],
  bow: ["Bow", "Build a bow or a crossbow, and see how it shoots.", BowBench],
  armor: ["Armor", "Cut a piece of armor to fit, as thick as you like.", ArmorBench],
  suit: [
    "Layered suit",
    "The layered-armor house rule: build a suit from the skin outward.",
    SuitBench,
  ],
  mini: [
    "GLAIVE Mini",
    "The short rules: a weight gives a line for the usual weapon table.",
    MiniBench,
  ],
  fit: [
    "Best weapon",
    "The weapons that suit your character best, beside what they carry.",
    FitBench,
  ],
  hit: [
    "Odds of a blow",
    "How likely one blow is to get through, and how much it hurts.",
    HitBench,
  ],
  forge: [
    "Forge",
    "The smithing house rule: the roll, time and cost of making an item.",
    ForgeBench,
  ],
};

export function Workshop() {
  const [, lead, View] = BENCHES[bench.value];
  return (
    <div class="stack workshop">
      <header class="row">
        <h2>The workshop</h2>
        <Wielder />
      </header>
      {unreadable.value && (
        <Notice kind="warning">
          Some of what this browser kept from the workshop could not be read, so that starts afresh.
        </Notice>
      )}
      <OnSheet />
      <fieldset class="benches">
        <legend class="unseen">What to work on</legend>
        {Object.entries(BENCHES).map(([id, [title]]) => (
          <button
            key={id}
            type="button"
            value={id}
            aria-pressed={id === bench.value}
            onClick={() => {
              bench.value = id as Bench;
            }}
          >
            {title}
          </button>
        ))}
      </fieldset>
      <p class="soft">{lead}</p>
      {!failure.value && <View />}
      <Library />
    </div>
  );
}
