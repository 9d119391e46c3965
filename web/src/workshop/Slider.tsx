import { useId } from "preact/hooks";
import { labelOf, type Spec } from "../widgets/Field";
import { Text } from "../widgets/Text";

/** From 0, by each step up to its end: fine among daggers, and coarse among mauls. */
function ladder(...runs: [step: number, end: number][]) {
  const stops: number[] = [];
  for (const [step, end] of runs) {
    for (let at = (stops.at(-1) ?? 0) + step; at <= end; at += step) stops.push(at);
  }
  return stops;
}

/** These span the usual sizes only. Any other figure can be typed. */
const STOPS: Record<string, number[]> = {
  weight: ladder([0.25, 4], [0.5, 10], [1, 20], [5, 60]),
  length: ladder([0.25, 6], [0.5, 12], [1, 20]),
  rating: ladder([1, 30], [2, 50]),
  thickness: ladder([0.25, 5]),
  dr: [0, ...ladder([1, 20], [5, 50])],
  skill: ladder([1, 30], [2, 50]),
};

interface Props {
  field: Spec;
  given: unknown;
  set(value: number | string | undefined): void;
  /** What Python made of it, which is all that we know of a pattern's figure, or of "90 cm". */
  found?: number | string | null;
}

export function Slider({ field, given, found, set }: Props) {
  const id = useId();
  const { key, unit, choices = [], label = labelOf(key) } = field;
  const stops: (number | string)[] = STOPS[key] ?? choices;
  const value = (given as number | string | undefined) ?? found ?? "";
  const text = typeof value === "number" && unit ? `${value} ${unit}` : String(value);
  const measure = Number(Number.isNaN(Number(value)) ? found : value);
  const place = STOPS[key]?.findLastIndex((stop) => stop <= measure) ?? stops.indexOf(value);
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <Text
        aria-label={`${label}, typed`}
        value={text}
        set={(typed) => set(Number(typed) || typed || undefined)}
      />
      <input
        id={id}
        type="range"
        max={stops.length - 1}
        value={Math.max(place, 0)}
        aria-valuetext={text}
        onInput={(event) => set(stops[event.currentTarget.valueAsNumber])}
      />
    </div>
  );
}
