import { useId, useState } from "preact/hooks";
import type { TomlValue } from "smol-toml";
import { changeSettings, setting as stored } from "../state/settings";
import { Failure } from "../widgets/Notice";
import { Text } from "../widgets/Text";
import { labelOf, type Setting } from "./schema";

interface Props {
  setting: Setting;
  value: TomlValue | undefined;
  set(value: TomlValue | undefined): void;
}

/** The control that suits one setting. Python judges what is put in it. */
export function Control({ setting }: { setting: Setting }) {
  // A change shows at once, though Python has yet to accept it.
  const [pending, setPending] = useState<{ value: TomlValue | undefined }>();
  const [error, setError] = useState<unknown>();

  async function set(value: TomlValue | undefined) {
    const mine = { value };
    const usual = value === setting.default || String(value) === "";
    setPending(mine);
    await changeSettings([setting.keys, usual ? undefined : value]).then(
      () => setError(undefined),
      setError,
    );
    setPending((now) => (now === mine ? undefined : now));
  }

  const value = (pending ? pending.value : stored(setting.keys)) ?? setting.default;
  const View = setting.items?.enum ? Ticks : setting.enum && !setting.keys[1] ? Presets : Single;
  return (
    <div class="stack setting" data-setting={setting.keys.join(".")}>
      <View setting={setting} value={value} set={set} />
      {!!error && <Failure error={error} atControl />}
    </div>
  );
}

function Single({ setting, value, set }: Props) {
  const id = useId();
  const { label, description, type } = setting;
  if (type === "boolean" && setting.default !== undefined) {
    return <Tick label={label} help={description} on={!!value} toggle={() => set(!value)} />;
  }
  const control = { id, "aria-describedby": `${id}-help` };
  const choices: [string, TomlValue | undefined][] | undefined =
    type === "boolean"
      ? [
          ["on", true],
          ["off", false],
        ]
      : setting.enum?.map((choice) => [choice, choice]);
  if (setting.default === undefined) choices?.unshift(["(as usual)", undefined]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {choices ? (
        <select
          {...control}
          value={choices.find(([, choice]) => choice === value)?.[0]}
          onChange={(event) => set(choices[event.currentTarget.selectedIndex]?.[1])}
        >
          {choices.map(([text]) => (
            <option key={text}>{text}</option>
          ))}
        </select>
      ) : type === "array" ? (
        <Text
          {...control}
          lines
          value={[value ?? []].flat().join("\n")}
          set={(text) => set(text.split(/\s*\n\s*/))}
        />
      ) : (
        <Text
          {...control}
          value={String(value ?? "")}
          set={(text) => set(type !== "string" && /^-?\d*\.?\d+$/.test(text) ? Number(text) : text)}
        />
      )}
      <small id={`${id}-help`}>
        {description} {type === "array" && "One to a line."}
      </small>
    </div>
  );
}

function Presets({ setting, value, set }: Props) {
  const id = useId();
  return (
    <fieldset class="presets">
      <legend>{setting.label}</legend>
      <small>{setting.description}</small>
      {setting.enum?.map((choice) => (
        <label key={choice} class="button">
          <input type="radio" name={id} checked={choice === value} onChange={() => set(choice)} />{" "}
          {choice}
        </label>
      ))}
    </fieldset>
  );
}

function Ticks({ setting: { label, items }, value, set }: Props) {
  const choices = items?.enum ?? [];
  const ticked = (value ?? []) as string[];
  return (
    <fieldset>
      <legend class="unseen">{label}</legend>
      {choices.map((choice, index) => (
        <Tick
          key={choice}
          label={labelOf(choice)}
          help={items?.enumDescriptions?.[index]}
          on={ticked.includes(choice)}
          toggle={() => set(choices.filter((each) => ticked.includes(each) !== (each === choice)))}
        />
      ))}
    </fieldset>
  );
}

function Tick(props: { label: string; help: string | undefined; on: boolean; toggle(): void }) {
  const id = useId();
  return (
    <div class="switch">
      <input
        id={id}
        type="checkbox"
        aria-describedby={`${id}-help`}
        checked={props.on}
        onChange={props.toggle}
      />
      <label for={id}>{props.label}</label>
      <small id={`${id}-help`}>{props.help}</small>
    </div>
  );
}
