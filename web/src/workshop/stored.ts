/** What the workshop keeps in the browser. Each value has its own key, so damage costs only that. */

import { type Signal, signal } from "@preact/signals";
import { withStorage } from "../state/storage";

const FORMAT = 1;

/** True if something stored was damaged, or came from a later release. */
export const unreadable = signal(false);

interface Options {
  /** Takes up a change that another tab makes, so that the next change here does not undo it. */
  shared?: boolean;
}

export function stored<Value>(
  name: string,
  usual: Value,
  isSound: (value: unknown) => boolean,
  { shared }: Options = {},
): Signal<Value> {
  const key = `glaive-gcs/workshop/${name}`;

  function read(): Value {
    const text = withStorage((storage) => storage.getItem(key));
    if (!text) return usual;
    try {
      const { format, value } = JSON.parse(text);
      if (format === FORMAT && isSound(value)) return value;
      // A later release may still want its own.
      if (!(format > FORMAT)) localStorage.removeItem(key);
    } catch {
      localStorage.removeItem(key);
    }
    unreadable.value = true;
    return usual;
  }

  let known = read();
  const current = signal(known);
  current.subscribe((value) => {
    if (value === known) return;
    known = value;
    withStorage((storage) => storage.setItem(key, JSON.stringify({ format: FORMAT, value })));
  });
  addEventListener("storage", (event) => {
    if (!shared || event.key !== key) return;
    known = read();
    current.value = known;
  });
  return current;
}
