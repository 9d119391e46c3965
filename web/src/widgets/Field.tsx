/** The one form builder. Python judges what is put in a control, so nothing is checked here. */

import { useId } from "preact/hooks";
import { LABELS } from "../../build/labels";
import type { FieldRecord } from "../engine/client";
import { Text } from "./Text";

/** What `fields` gives, or the same made from glaive.toml's schema. */
export interface Spec extends Partial<Omit<FieldRecord, "help">> {
  key: string;
  help?: string | undefined;
  label?: string;
  /** What choosing nothing means, or false if one of the choices is always made. */
  empty?: string | false;
  /** Choices as buttons side by side, or each with a number of levels. */
  look?: "buttons" | "levels";
}

export type Entered = string | boolean | string[];

interface Props {
  field: Spec;
  value: unknown;
  set(value: Entered): void;
}

/** As Python's messages name a control: see core/doors.py. */
export function labelOf(key: string) {
  const words = key
    .replace(/[_-]/g, " ")
    .replace(/\b(db|dr|sm|st)\b/g, (word) => word.toUpperCase());
  return LABELS[key] ?? words.replace(/^./, (first) => first.toUpperCase());
}

/** The control that suits one setting. */
export function Field({ field, value, set }: Props) {
  const { flag, many, choices, look } = field;
  const looks = { buttons: Buttons, levels: Levels };
  const View = look ? looks[look] : flag ? Tick : many && choices?.length ? Ticks : Single;
  return <View field={{ label: labelOf(field.key), ...field }} value={value} set={set} />;
}

function Single({ field, value, set }: Props) {
  const id = useId();
  const { key, label, many, choices = [], empty = "(as usual)" } = field;
  const help = many ? `${field.help ?? ""} One to a line.` : field.help;
  const text = [value ?? []].flat().join("\n");
  const control = { id, name: key, value: text, "aria-describedby": help && `${id}-help` };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {choices.length ? (
        <select {...control} onChange={(event) => set(event.currentTarget.value)}>
          {empty && <option value="">{empty}</option>}
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <Text
          {...control}
          lines={!!many}
          set={(typed) => set(many && typed ? typed.split(/\s*\n\s*/) : typed)}
        />
      )}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

function Tick({ field: { label, help }, value, set }: Props) {
  const id = useId();
  return (
    <div class="switch">
      <input
        id={id}
        type="checkbox"
        aria-describedby={help && `${id}-help`}
        checked={!!value}
        onChange={() => set(!value)}
      />
      <label for={id}>{label}</label>
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

function Ticks({ field: { label, choices = [], choice_help }, value, set }: Props) {
  const ticked = (value ?? []) as string[];
  return (
    <fieldset class="ticks">
      <legend>{label}</legend>
      {choices.map((key) => (
        <Field
          key={key}
          field={{ key, flag: true, help: choice_help?.[key] }}
          value={ticked.includes(key)}
          set={(on) => set(choices.filter((each) => (each === key ? on : ticked.includes(each))))}
        />
      ))}
    </fieldset>
  );
}

function Buttons({ field: { label, help, choices = [] }, value, set }: Props) {
  const id = useId();
  return (
    <fieldset class="presets">
      <legend>{label}</legend>
      <small>{help}</small>
      {choices.map((choice) => (
        <label key={choice} class="button">
          <input type="radio" name={id} checked={choice === value} onChange={() => set(choice)} />{" "}
          {choice}
        </label>
      ))}
    </fieldset>
  );
}

/** Each choice is bought by the level, and written `choice=level`. */
function Levels({ field: { label, choice_help = {} }, value, set }: Props) {
  const bought = (value ?? []) as string[];
  const levels = new Map(bought.map((each) => each.split("=") as [string, string]));
  function buy(choice: string, level: string) {
    if (Number(level)) levels.set(choice, level);
    else levels.delete(choice);
    set([...levels].map((each) => each.join("=")));
  }
  return (
    <fieldset class="ticks levels">
      <legend>{label}</legend>
      {Object.entries(choice_help).map(([choice, help]) => (
        <label key={choice}>
          <input
            type="number"
            placeholder="0"
            defaultValue={levels.get(choice) ?? ""}
            onInput={(event) => buy(choice, event.currentTarget.value)}
          />
          <span>
            {labelOf(choice)} <small>{help}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
