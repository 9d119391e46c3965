import type { TargetedEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  value: string;
  set(text: string): void;
  lines?: boolean;
}
type Box = HTMLInputElement | HTMLTextAreaElement;

/** What is being typed stays put while answers arrive, and counts on Enter or on leaving. */
export function Text({ value, set, lines, ...rest }: Props) {
  const [typed, setTyped] = useState<string>();
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const wasSelected = isSelected(ref.current);
  useLayoutEffect(() => {
    // Or someone who has just tabbed here would add to the new figure, in place of typing over it.
    if (wasSelected && typed === undefined) ref.current?.select();
  }, [value]);
  const control = {
    ...rest,
    ref,
    autocomplete: "off",
    value: typed ?? value,
    onInput: (event: TargetedEvent<Box>) => setTyped(event.currentTarget.value),
    onChange(event: TargetedEvent<Box>) {
      set(event.currentTarget.value.trim());
      setTyped(undefined);
    },
  };
  return lines ? <textarea {...control} /> : <input {...control} type="text" enterKeyHint="done" />;
}

function isSelected(box: Box | null) {
  return !!box?.matches(":focus") && !box.selectionStart && box.selectionEnd === box.value.length;
}
