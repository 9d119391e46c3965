/** What the workshop keeps in the browser. Each value has its own key, so damage costs only that. */

import { type Signal, signal } from "@preact/signals";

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
    const text = attempt(() => localStorage.getItem(key));
    if (!text) return usual;
    const found = attempt(() => JSON.parse(text));
    if (found?.format === FORMAT && attempt(() => isSound(found.value))) return found.value;
    unreadable.value = true;
    // A later release may still want its own.
    if (!(found?.format > FORMAT)) localStorage.removeItem(key);
    return usual;
  }

  let known = read();
  const current = signal(known);
  current.subscribe((value) => {
    if (value === known) return;
    known = value;
    attempt(() => localStorage.setItem(key, JSON.stringify({ format: FORMAT, value })));
  });
  addEventListener("storage", (event) => {
    if (!shared || event.key !== key) return;
    known = read();
    current.value = known;
  });
  return current;
}

/** The workshop works without storage, and the shell says when a browser allows none. */
function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
