import { useEffect, useRef } from "preact/hooks";
import type { ItemRecord, SheetRecord } from "../engine/client";
import { Attacks } from "../widgets/Attacks";
import { Notes } from "../widgets/Notice";
import { Working } from "../widgets/Working";
import { Correction } from "./Correction";

export function Character({ character }: { character: SheetRecord }) {
  const { words, items } = character;
  const weapons = items
    .filter((item) => item.modes.length)
    .sort((a, b) => Number(b.equipped) - Number(a.equipped));
  const armor = items.filter((item) => item.equipped && item.words?.protection);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The button that opened the sheet has gone, and taken the focus with it.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <article class="stack character">
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {words?.name}
        </h2>
        <details>
          <summary class="soft">{words?.strength}</summary>
          <Working steps={character.working} />
        </details>
        <Notes lines={words?.notes} />
      </header>
      {!weapons.length && (
        <p class="card">
          Nothing here has an attack that GLAIVE changes. It covers weapons that are powered by
          muscle.
        </p>
      )}
      {weapons.map((item, index) => (
        <Weapon key={index} owner={character.name} item={item} />
      ))}
      {armor.length > 0 && (
        <section class="card">
          <h3>Armor</h3>
          {armor.map((item, index) => (
            <Armor key={index} item={item} />
          ))}
        </section>
      )}
      {!!words?.skipped.length && (
        <section class="card">
          <h3>Left as they are</h3>
          <Notes lines={words.skipped} />
        </section>
      )}
    </article>
  );
}

function Weapon({ owner, item }: { owner: string; item: ItemRecord }) {
  return (
    <section class="card weapon">
      <h3>
        {item.name} {item.correction && <span class="badge">Guessed</span>}
      </h3>
      <p class="soft">{item.words?.facts}</p>
      <Notes lines={item.words?.notes} />
      {item.kind !== "natural" && <Correction owner={owner} item={item} />}
      <Attacks item={item} />
    </section>
  );
}

function Armor({ item: { name, words, modes, working } }: { item: ItemRecord }) {
  return (
    <div class="attack armor">
      <details>
        <summary>
          <span class="usage">{name}</span> <span>{words?.protection}</span>{" "}
          <span class="why">Why?</span>
        </summary>
        <Working steps={working} />
      </details>
      <Notes lines={words?.protection_notes} />
      {!modes.length && <Notes lines={words?.notes} />}
    </div>
  );
}
