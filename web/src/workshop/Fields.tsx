import { useRef, useState } from "preact/hooks";
import { type Entered, Field, type Spec } from "../widgets/Field";
import type { Draft } from "./drafts";
import { Picks } from "./Picks";

interface Props {
  fields: Spec[];
  draft: Draft;
}

export function Fields({ fields, draft }: Props) {
  return fields.map((field) => {
    // Layers have an order, and can repeat.
    const View = field.number || field.key === "layers" ? Picks : Field;
    const set = (value: Entered) => draft.change({ [field.key]: value });
    const usual = draft.form === "suit" ? "the whole body" : "the usual places";
    const empty = field.key === "locations" ? `With none ticked, it covers ${usual}.` : field.empty;
    return (
      <View key={field.key} field={{ ...field, empty }} value={draft.value[field.key]} set={set} />
    );
  });
}

export function isSet(value: unknown) {
  return [value].flat().some((each) => each || each === 0);
}

/** Folding these away hides only those that say nothing. */
export function MoreFields({ title, fields, draft }: Props & { title: string }) {
  const [open, setOpen] = useState(false);
  // One that is emptied stays until the next folding, as it has the focus.
  const onShow = useRef(new Set<string>()).current;
  for (const { key } of fields) if (isSet(draft.value[key])) onShow.add(key);
  function press(action: () => void) {
    onShow.clear();
    action();
  }
  return (
    <>
      <div class="row more">
        <button type="button" aria-expanded={open} onClick={() => press(() => setOpen(!open))}>
          {title}
        </button>
        <button type="button" onClick={() => press(() => draft.startAfresh({ ...draft.usual }))}>
          Start afresh
        </button>
      </div>
      <div class="fields">
        <Fields fields={fields.filter(({ key }) => open || onShow.has(key))} draft={draft} />
      </div>
    </>
  );
}
