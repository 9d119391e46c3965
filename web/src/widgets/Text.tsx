import type { TargetedEvent } from "preact";
import { useState } from "preact/hooks";

interface Props {
  value: string;
  set(text: string): void;
  lines?: boolean;
}
type Typing = TargetedEvent<HTMLInputElement | HTMLTextAreaElement>;

/** What is being typed stays put while answers arrive, and counts on Enter or on leaving. */
export function Text({ value, set, lines, ...rest }: Props) {
  const [typed, setTyped] = useState<string>();
  const control = {
    ...rest,
    autocomplete: "off",
    value: typed ?? value,
    onInput: (event: Typing) => setTyped(event.currentTarget.value),
    onChange(event: Typing) {
      set(event.currentTarget.value.trim());
      setTyped(undefined);
    },
  };
  return lines ? <textarea {...control} /> : <input {...control} type="text" enterKeyHint="done" />;
}
