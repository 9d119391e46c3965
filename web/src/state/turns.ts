/** Changes to the settings and to the sheets are made one at a time, as each builds on the last. */

let last: Promise<unknown> = Promise.resolve();

export function inTurn<Value>(change: () => Promise<Value>): Promise<Value> {
  const made = last.then(change);
  last = made.catch(() => "Its caller reports it.");
  return made;
}

/** Resolves once every change so far is made or refused. A click can end an edit, too. */
export function settled() {
  return last;
}
