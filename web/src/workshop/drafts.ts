/** The settings that are on each bench. */

import { batch, signal } from "@preact/signals";
import type { Job, Keywords } from "../engine/client";
import { type Bench, bench, type Ware, ware } from "./state";
import { stored } from "./stored";

export class Draft {
  private readonly settings;
  /** The item that these settings would update, and the name of the sheet that it is on. */
  readonly reopened = signal<{ sheet: string; name: string }>();

  constructor(
    readonly job: Job,
    /** As `fields` calls it. */
    readonly form: string,
    readonly usual: Keywords,
  ) {
    this.settings = stored(`${job} ${form}`.trim(), usual, areSettings);
  }

  get kind() {
    return this.form === "suit" ? "armor" : this.form;
  }

  get value() {
    return this.settings.value;
  }

  change(keywords: Keywords) {
    this.settings.value = { ...this.value, ...keywords };
  }

  startAfresh(keywords = this.usual) {
    batch(() => {
      this.settings.value = keywords;
      this.reopened.value = undefined;
    });
  }
}

function areSettings(value: unknown) {
  if (typeof value !== "object" || !value) return false;
  return Object.values(value)
    .flat()
    .every((each) => typeof each !== "object");
}

function forging(kind: Ware, like: string) {
  return new Draft("forge", kind, { like, skill: 14, quality: "fine" });
}

export const drafts = {
  weapon: new Draft("design", "weapon", { weight: 3, length: 3, balance: "balanced" }),
  bow: new Draft("design", "bow", {}),
  armor: new Draft("design", "armor", { like: "Mail Shirt" }),
  suit: new Draft("design", "suit", { layers: ["quilt", "riveted-mail"] }),
  mini: new Draft("design", "mini", { weight: 3 }),
  hit: new Draft("hit", "", { damage: "2d+1 cut", dr: 2 }),
};

export const forgings: Record<Ware, Draft> = {
  melee: forging("melee", "Broadsword"),
  ranged: forging("ranged", "Longbow"),
  armor: forging("armor", "Mail Shirt"),
  shield: forging("shield", "Medium Shield"),
  jewelry: new Draft("forge", "jewelry", { skill: 33, power: ["Luck=15"] }),
};

export const ownWork = signal(false);

/** What Python says would make an item. */
export interface Recipe {
  job: string;
  kind: string;
  settings: Keywords;
}

/** Undefined for a kind that only a later release knows. */
export function draftFor({ job, kind, settings }: Recipe) {
  const form = settings.layers ? "suit" : kind;
  const all = [...Object.values(drafts), ...Object.values(forgings)];
  return all.find((each) => each.job === job && each.form === form);
}

/** Opens the recipe's bench, with nothing else on it. */
export function takeUp(recipe: Recipe, reopened?: { sheet: string; name: string }) {
  const draft = draftFor(recipe);
  if (!draft) return;
  batch(() => {
    draft.startAfresh(recipe.settings);
    draft.reopened.value = reopened;
    bench.value = draft.job === "forge" ? "forge" : (draft.form as Bench);
    if (draft.job !== "forge") return;
    ware.value = draft.form as Ware;
    ownWork.value = false;
  });
  // The button that was pressed may be about to go, with the focus.
  document.querySelector<HTMLElement>(`.benches [value=${bench.value}]`)?.focus();
}
