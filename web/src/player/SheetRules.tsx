import type { SheetRecord } from "../engine/client";
import { underOwnRules } from "../state/sheets";

/** Which rules the sheet carries and, if the user has chosen others, which of the two apply. */
export function SheetRules({ sheet, carried }: { sheet: string } & Pick<SheetRecord, "carried">) {
  if (!carried) return null;
  const isSetAside = underOwnRules.value.includes(sheet);
  function swap() {
    const others = underOwnRules.value.filter((name) => name !== sheet);
    underOwnRules.value = isSetAside ? others : [...others, sheet];
  }
  return (
    <div class={carried.other_rules ? "row carried notice warning" : "row carried soft"}>
      <p>
        This sheet carries the rules {carried.rules}
        {carried.other_rules
          ? `, but these figures are for yours: ${carried.other_rules}.`
          : ", and these figures follow them."}
      </p>
      {(carried.other_rules || isSetAside) && (
        <button type="button" onClick={swap}>
          {isSetAside ? "Use my rules" : "Use the sheet's rules"}
        </button>
      )}
    </div>
  );
}
