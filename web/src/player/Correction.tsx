import { useRef, useState } from "preact/hooks";
import type { ItemRecord } from "../engine/client";
import { expectSettings } from "../state/settings";
import { type Entered, Field, labelOf } from "../widgets/Field";
import { Failure, Notes, Notices } from "../widgets/Notice";
import { asEntered, ITEM_KEYS, specOf } from "./itemKeys";
import { type Target, useCorrection } from "./useCorrection";

interface Props extends Target {
  item: Target["item"] & Partial<ItemRecord>;
  /** For a list in which the item has no heading. */
  named?: boolean;
}

/** What no sheet records about an item, for its owner to put right. */
export function Correction({ named, ...target }: Props) {
  const { item } = target;
  const { correct, drafts, warnings } = useCorrection(target);
  const own = item.own_correction ?? {};
  const guesses = Object.entries(item.guesses ?? {});
  const measures = measuresOf(item);
  const others = ITEM_KEYS.filter((key) => !(key in measures));
  const hasMistake = [...drafts.values()].some(({ error }) => error);
  const [open, setOpen] = useState(guesses.length > 0);
  const [othersOpen, setOthersOpen] = useState(others.some((key) => key in own));
  const summary = useRef<HTMLElement>(null);

  function control(key: string) {
    const { entered = asEntered(measures[key] ?? own[key]), error } = drafts.get(key) ?? {};
    const field = { ...specOf(key), ...(key in measures && { empty: false as const }) };
    // A balance may be a number, which is not on the list.
    const choices = field.choices?.length
      ? [...new Set([field.choices, entered || []].flat().map(String))]
      : [];
    return (
      <div key={key} class="stack">
        <Field field={{ ...field, choices }} value={entered} set={(it) => correct([[key, it]])} />
        {!!error && <Failure error={error} atControl />}
      </div>
    );
  }

  /** The button is about to go, and would take the focus with it. */
  function press(keys: [string, Entered][]) {
    summary.current?.focus();
    correct(keys);
  }

  function accept() {
    const untouched = guesses.filter(([key]) => !drafts.has(key));
    press(untouched.map(([key]) => [key, asEntered(measures[key])]));
  }

  const title = guesses.length
    ? "Your sheet does not say, so we guessed. Is this right?"
    : isCorrected(item)
      ? "Corrected by you"
      : "Is yours different?";
  return (
    <details
      class={guesses.length ? "correction guessed" : "correction"}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary ref={summary}>{named ? `${item.name}: ${title}` : title}</summary>
      <div class="stack" onFocusIn={expectSettings}>
        <div class="fields">{Object.keys(measures).map(control)}</div>
        <Notes
          lines={guesses
            .filter(([, { caveat }]) => caveat)
            .map(
              ([key, { caveat }]) => `${labelOf(key)}: ${caveat}. Accepting it may move a figure.`,
            )}
        />
        <details open={othersOpen} onToggle={(event) => setOthersOpen(event.currentTarget.open)}>
          <summary>Other details</summary>
          {othersOpen && <div class="fields">{others.map(control)}</div>}
        </details>
        <Notices kind="warning" lines={warnings} />
        <div class="row">
          {guesses.length > 0 && (
            <button type="button" onClick={accept}>
              That's right
            </button>
          )}
          {(isCorrected(item) || hasMistake) && (
            <button
              type="button"
              onClick={() => press([...Object.keys(own), ...drafts.keys()].map((key) => [key, ""]))}
            >
              Undo my correction
            </button>
          )}
        </div>
      </div>
    </details>
  );
}

export function isCorrected({ own_correction }: Target["item"]) {
  return Object.keys(own_correction ?? {}).length > 0;
}

/** The usual things to correct, as the figures have them now. */
function measuresOf({ length_ft, balance, bow_st, guesses, modes }: Partial<ItemRecord>) {
  const length = guesses?.length?.value ?? length_ft;
  const all = {
    length: length && `${length} ft`,
    balance,
    bow_st: guesses?.bow_st?.value ?? bow_st,
  };
  return Object.fromEntries(Object.entries(modes?.length ? all : {}).filter(([, value]) => value));
}
