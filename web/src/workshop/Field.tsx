import { useId } from "preact/hooks";
import type { FieldRecord, Keywords } from "../engine/client";
import { Text } from "../widgets/Text";
import { change, type Draft } from "./state";

/** Where a keyword would not be plain to a newcomer. */
const LABELS: Record<string, string> = {
  like: "Start from",
  with_: "Modifiers",
  rating: "Rated ST",
  enhance: "Enhancements, in levels",
  power: "Power, as name=points",
  focus: "Focus Points",
  dr: "DR",
  db: "DB",
  st_rows: "ST rows",
};

export function labelOf(key: string) {
  return LABELS[key] ?? key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
}

export interface FieldProps {
  field: Pick<FieldRecord, "key"> & Partial<FieldRecord>;
  draft: Draft;
  label?: string;
  /** What an empty choice means. */
  empty?: string;
  /** Other keywords that change with this one. */
  also?(value: string | boolean): Keywords;
}

/** The control that suits one keyword. Python judges what is put in it. */
export function Field({ field, draft, label = labelOf(field.key), empty, also }: FieldProps) {
  const id = useId();
  const { key, help, choices = [] } = field;
  const value = draft.value[key];
  const set = (value: string | boolean) => change(draft, { ...also?.(value), [key]: value });
  const control = { id, "aria-describedby": help ? `${id}-help` : undefined };
  if (field.choice_help) return <Levels field={field} draft={draft} label={label} />;
  if (field.many && choices.length) return <Ticks field={field} draft={draft} label={label} />;
  return (
    <div class="field">
      {field.flag ? (
        <label class="tick">
          <input {...control} type="checkbox" checked={!!value} onChange={() => set(!value)} />
          {label}
        </label>
      ) : (
        <label for={id}>{label}</label>
      )}
      {choices.length > 0 && (
        <select
          {...control}
          value={String(value ?? "")}
          onChange={(event) => set(event.currentTarget.value)}
        >
          <option value="">{empty ?? "(as usual)"}</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      )}
      {!field.flag && !choices.length && (
        <Text {...control} value={String(value ?? "")} set={set} />
      )}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

function Ticks({ field: { key, choices = [] }, draft, label }: FieldProps) {
  const ticked = (draft.value[key] ?? []) as string[];
  function toggle(choice: string) {
    change(draft, { [key]: choices.filter((each) => ticked.includes(each) !== (each === choice)) });
  }
  return (
    <fieldset class="ticks">
      <legend>{label}</legend>
      {choices.map((choice) => (
        <label key={choice} class="tick">
          <input
            type="checkbox"
            checked={ticked.includes(choice)}
            onChange={() => toggle(choice)}
          />
          {choice}
        </label>
      ))}
    </fieldset>
  );
}

/** Each choice is bought by the level, and written `choice=level`. */
function Levels({ field: { key, choice_help = {} }, draft, label }: FieldProps) {
  const bought = (draft.value[key] ?? []) as string[];
  const levels = new Map(bought.map((each) => each.split("=") as [string, string]));
  function set(choice: string, level: string) {
    if (Number(level)) levels.set(choice, level);
    else levels.delete(choice);
    change(draft, { [key]: [...levels].map((each) => each.join("=")) });
  }
  return (
    <fieldset class="ticks levels">
      <legend>{label}</legend>
      {Object.entries(choice_help).map(([choice, help]) => (
        <label key={choice} class="tick">
          <input
            type="number"
            placeholder="0"
            defaultValue={levels.get(choice) ?? ""}
            onInput={(event) => set(choice, event.currentTarget.value)}
          />
          <span>
            {labelOf(choice.replaceAll("-", " "))} <small>{help}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
