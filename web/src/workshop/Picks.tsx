import { useId, useRef } from "preact/hooks";
import { labelOf, listOf, type Props } from "../widgets/Field";
import { Text } from "../widgets/Text";

/** A list that is built up from choices. With a `number`, each entry is written `name=number`. */
export function Picks({ field, value, set }: Props) {
  const { key, choices = [], choice_help, number } = field;
  const id = useId();
  const chooser = useRef<HTMLSelectElement>(null);
  const entries = listOf(value);
  // Choices that bring their own number are only examples, so any name will do.
  const isOpen = choices.some((choice) => choice.includes("="));
  const offered = choices.filter(
    (choice) => !number || !entries.some((entry) => nameOf(entry) === nameOf(choice)),
  );

  function add() {
    const list = chooser.current;
    if (!list?.value) return list?.focus();
    set([...entries, number && !isOpen ? `${list.value}=1` : list.value]);
    list.value = "";
  }

  function remove(at: number) {
    set(entries.toSpliced(at, 1));
    chooser.current?.focus();
  }

  return (
    <fieldset class="picks">
      <legend id={id}>{labelOf(key)}</legend>
      {entries.map((entry, at) => {
        const [name = "", amount = "1"] = entry.split(/=(?=[^=]*$)/);
        const label = isOpen ? name : labelOf(name);
        const write = (...parts: string[]) => set(entries.with(at, parts.join("=")));
        return (
          <div key={at} class="pick">
            {isOpen ? (
              <Text aria-label={`Name ${at + 1}`} value={name} set={(it) => write(it, amount)} />
            ) : (
              <span>{label}</span>
            )}
            {number && (
              <Text
                aria-label={`${label}, ${number}`}
                value={amount}
                set={(typed) => write(name, typed)}
              />
            )}
            <button type="button" aria-label={`Remove ${label}`} onClick={() => remove(at)}>
              ×
            </button>
            {choice_help?.[name] && <small>{choice_help[name]}</small>}
          </div>
        );
      })}
      <div class="pick">
        <select ref={chooser} aria-labelledby={id}>
          <option value="">(choose one to add)</option>
          {offered.map((choice) => (
            <option key={choice} value={choice}>
              {isOpen ? nameOf(choice) : labelOf(choice)}
            </option>
          ))}
        </select>
        <button type="button" aria-label={`Add to ${labelOf(key)}`} onClick={add}>
          Add
        </button>
      </div>
      {number && (
        <small>
          {isOpen
            ? "For any other advantage, add one and type over its name and its points."
            : "Each has a level. One below 0 is a flaw."}
        </small>
      )}
    </fieldset>
  );
}

function nameOf(entry: string) {
  return entry.split("=")[0];
}
