import type { ItemRecord, ModeRecord } from "../engine/client";
import { Notes } from "./Notice";
import { Working } from "./Working";

/** An item's attacks, each of which opens to its working. Ask for the record with `explain`. */
export function Attacks({ item, skills }: { item: ItemRecord; skills?: boolean }) {
  // Sheets repeat an attack for a second skill.
  const distinct = new Map(
    item.modes.map((mode) => [JSON.stringify([shown(mode), skills && mode.skill]), mode]),
  );
  return (
    <>
      {[...distinct.values()].map((mode, index) => (
        <Attack key={index} item={item} mode={mode} skill={skills ? mode.skill : null} />
      ))}
    </>
  );
}

function shown({ words, grip, stock_damage, stock_range }: ModeRecord) {
  return [words, grip, stock_damage, stock_range];
}

function Attack({
  item,
  mode,
  skill,
}: {
  item: ItemRecord;
  mode: ModeRecord;
  skill: string | null;
}) {
  const { words } = mode;
  if (!words) return null;
  const grip = item.kind === "natural" || words.range ? [] : [mode.grip];
  return (
    <div class="attack">
      <details>
        <summary>
          <span class="usage">
            {words.label} <small>{[skill ?? [], grip, words.remarks].flat().join(", ")}</small>
          </span>
          <Figure name="Damage" value={words.damage} stock={mode.stock_damage} />
          <Figure name="Ready" value={words.ready} />
          <Figure name="Reach" value={words.reach} />
          <Figure name="Range" value={words.range} stock={mode.stock_range} />
          <Figure name="SS, Acc" value={mode.ss == null ? undefined : `${mode.ss}, ${mode.acc}`} />
          <span class="why">Why?</span>
        </summary>
        <Working steps={[...(item.working ?? []), ...(mode.working ?? [])]} />
      </details>
      <Notes lines={words.notes} />
    </div>
  );
}

function Figure(props: { name: string; value: string | undefined; stock?: string | null }) {
  if (!props.value) return null;
  return (
    <span class="figure" data-figure={props.name}>
      <small>{props.name}</small> {/* The key makes a new figure flash. */}
      <b key={props.value}>{props.value}</b> {props.stock && <small>stock {props.stock}</small>}
    </span>
  );
}
