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
  /** Choices as buttons side by side. */
  look?: "buttons";
  /** A value that is no choice counts for nothing, so it is not shown. */
  strict?: boolean;
}

export type Entered = string | boolean | string[];

export interface Props {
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
  const View = look ? Buttons : flag ? Tick : many && choices?.length ? Ticks : Single;
  return <View field={{ label: labelOf(field.key), ...field }} value={value} set={set} />;
}

export function listOf(value: unknown): string[] {
  return value === "" ? [] : [value ?? []].flat().map(String);
}

/** A value that came from elsewhere still counts, so it must be in view. */
function choicesOf({ choices = [], strict }: Spec, value: unknown) {
  return strict || !choices.length ? choices : [...new Set([...choices, ...listOf(value)])];
}

function Single({ field, value, set }: Props) {
  const id = useId();
  const { key, label, many, strict, empty = "(as usual)" } = field;
  const choices = choicesOf(field, value);
  const help = many ? `${field.help ?? ""} One to a line.` : field.help;
  const text = listOf(value)
    .filter((each) => !strict || choices.includes(each))
    .join("\n");
  const control = { id, name: key, value: text, "aria-describedby": help && `${id}-help` };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {choices.length ? (
        <select {...control} onChange={(event) => set(event.currentTarget.value)}>
          {empty && <option value="">{empty}</option>}
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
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

function Ticks({ field, value, set }: Props) {
  const { label, choice_help, empty } = field;
  const choices = choicesOf(field, value);
  const ticked = listOf(value);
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
      {empty && <small>{empty}</small>}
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
