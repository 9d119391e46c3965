import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const PAGE = 20;

interface Props<Item> {
  /** In the plural. */
  what: string;
  items: Item[];
  /** What a search looks through. */
  textOf(item: Item): string;
  children(item: Item): ComponentChildren;
}

/** Accents and punctuation count for nothing: a phone types ’ where a sheet has '. */
function plain(text: string) {
  return text
    .normalize("NFD")
    .replace(/[\p{M}\p{P}\p{Sk}\p{Lm}]/gu, "")
    .toLowerCase();
}

/** A bestiary is too long to lay out, or to read. */
export function Paged<Item>({ what, items, textOf, children }: Props<Item>) {
  const [typed, setTyped] = useState("");
  const [most, setMost] = useState(PAGE);
  const long = items.length > PAGE;
  const sought = long ? plain(typed).split(/\s+/).filter(Boolean) : [];
  const found = items.filter((item) => sought.every((word) => plain(textOf(item)).includes(word)));
  return (
    <>
      {long && (
        <label class="row search">
          Search the {what}
          <input
            type="text"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <small role="status">
            {found.length} of {items.length}
          </small>
        </label>
      )}
      <div>{found.slice(0, most).map(children)}</div>
      {found.length > most && (
        <button type="button" onClick={() => setMost(most + 5 * PAGE)}>
          Show more {what}
        </button>
      )}
    </>
  );
}
