import { useEffect, useRef } from "preact/hooks";
import type { ItemRecord, SheetRecord } from "../engine/client";
import { Attacks } from "../widgets/Attacks";
import { Notes } from "../widgets/Notice";
import { Working } from "../widgets/Working";
import { Correction, isCorrected } from "./Correction";
import { SheetRules } from "./SheetRules";
import type { Target } from "./useCorrection";

export function Character({ sheet, character }: { sheet: string; character: SheetRecord }) {
  const { words, items, skipped } = character;
  const whose = { sheet, owner: character.name };
  const weapons = items
    .filter((item) => item.modes.length)
    .sort((a, b) => Number(b.equipped) - Number(a.equipped));
  const armor = items.filter((item) => item.equipped && item.words?.protection);
  const leftAlone = skipped.filter((it) => ![...weapons, ...armor].map(keyOf).includes(keyOf(it)));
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
        <SheetRules sheet={sheet} carried={character.carried} />
      </header>
      {!weapons.length && (
        <p class="card">
          Nothing here has an attack that GLAIVE changes. It covers weapons that are powered by
          muscle.
        </p>
      )}
      {weapons.map((item) => (
        <Weapon key={keyOf(item)} {...whose} item={item} />
      ))}
      {armor.length > 0 && (
        <section class="card">
          <h3>Armor</h3>
          {armor.map((item) => (
            <Armor key={keyOf(item)} {...whose} item={item} />
          ))}
        </section>
      )}
      {!!words?.skipped.length && (
        <section class="card">
          <h3>Left as they are</h3>
          <Notes lines={words.skipped} />
          {leftAlone.map((item) => (
            <Correction key={keyOf(item)} {...whose} item={item} named />
          ))}
        </section>
      )}
    </article>
  );
}

function keyOf({ name, number }: Target["item"]) {
  return `${number} ${name}`;
}

function Weapon(target: Target & { item: ItemRecord }) {
  const { item } = target;
  return (
    <section class="card weapon">
      <h3>
        {item.name} {item.correction && <span class="badge">Guessed</span>}
      </h3>
      <p class="soft">{item.words?.facts}</p>
      <Notes lines={item.words?.notes} />
      {(item.kind !== "natural" || isCorrected(item)) && <Correction {...target} />}
      <Attacks item={item} />
    </section>
  );
}

function Armor(target: Target & { item: ItemRecord }) {
  const { name, words, modes, working } = target.item;
  return (
    <>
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
      {!modes.length && <Correction {...target} />}
    </>
  );
}
