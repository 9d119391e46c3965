/** Which bench is open, and whose hands it works for. */

import { computed, signal } from "@preact/signals";
import type { Hands } from "../engine/client";
import { chosenSheet, rulesFor } from "../state/sheets";
import { stored } from "./stored";

const BENCHES = ["weapon", "bow", "armor", "suit", "mini", "fit", "hit", "forge"] as const;
const WARES = ["melee", "ranged", "armor", "shield", "jewelry"] as const;
export type Bench = (typeof BENCHES)[number];
export type Ware = (typeof WARES)[number];

function storedChoice<Word extends string>(name: string, words: readonly [Word, ...Word[]]) {
  return stored<Word>(name, words[0], (value) => words.includes(value as Word));
}

export const bench = storedChoice("bench", BENCHES);
export const ware = storedChoice("ware", WARES);

export const AVERAGE = { st: 10, sm: 0 };
export const anyone = {
  st: stored("st", AVERAGE.st, Number.isFinite),
  sm: stored("sm", AVERAGE.sm, Number.isFinite),
};

/** The user has asked for anyone's hands, though a sheet is open. */
export const sheetPutAside = signal(false);
export const wielder = computed(() => (sheetPutAside.value ? undefined : chosenSheet.value));

/** For every design: the rules, and who holds it. */
export const hands = computed<Hands>(() => ({
  ...rulesFor(wielder.value),
  ...(wielder.value ? { wielder: wielder.value } : { st: anyone.st.value, sm: anyone.sm.value }),
}));
