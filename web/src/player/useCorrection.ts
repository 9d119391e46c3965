import { useEffect, useRef, useState } from "preact/hooks";
import { engine, type SkippedRecord } from "../engine/client";
import { forgetEarlier } from "../state/earlier";
import { editSheet } from "../state/sheets";
import type { Entered } from "../widgets/Field";
import { asStored } from "./itemKeys";

export interface Target {
  /** The name of the open sheet. */
  sheet: string;
  owner: string;
  item: Pick<SkippedRecord, "name" | "number" | "own_correction">;
}

/** What is in a control and not yet in the item's record, by key. */
type Drafts = Map<string, { entered: Entered; error?: unknown }>;

/** The drafts of each item on show, with its name. */
const everyDraft = new Map<Drafts, string>();

/** The name of an item that has a refused value in one of its controls, if any has. */
export function unfinished() {
  return [...everyDraft].find(([drafts]) => [...drafts.values()].some(({ error }) => error))?.[1];
}

/** `correct` writes keys on one item of a sheet. An empty value clears its key. */
export function useCorrection({ sheet, owner, item }: Target) {
  // Changed in place, as a download may ask for it before anything is drawn again.
  const drafts = useRef<Drafts>(new Map()).current;
  const [warnings, setWarnings] = useState<string[]>([]);
  const redraw = () => setWarnings((same) => [...same]);

  useEffect(() => {
    everyDraft.set(drafts, item.name);
    for (const [key, { error }] of drafts) if (!error && drafts.delete(key)) redraw();
    return () => everyDraft.delete(drafts);
  }, [item]);

  function correct(keys: [string, Entered][]) {
    for (const [key, entered] of keys) drafts.set(key, { entered });
    redraw();
    const stored = Object.fromEntries(keys.map(([key, it]) => [key, asStored(key, it)]));
    const cleared = Object.keys(stored).filter((key) => stored[key] === undefined);
    editSheet(sheet, async (file) => {
      try {
        const result = await engine.correct(file, item.name, { ...stored, number: item.number });
        forgetEarlier(owner, item.name, cleared);
        for (const key of cleared) if (!(key in (item.own_correction ?? {}))) drafts.delete(key);
        return result;
      } catch (error) {
        for (const [key, entered] of keys) drafts.set(key, { entered, error });
        throw error;
      }
    }).then(setWarnings, redraw);
  }

  return { correct, drafts, warnings };
}
