import type { ComponentChildren } from "preact";
import { type ItemRecord, Refusal } from "../engine/client";
import { Answered, type AnsweredProps } from "./Answers";

interface Props<Value> extends AnsweredProps<Value> {
  controls: ComponentChildren;
  /** The gist of the answer, for when the answer is not beside the controls. */
  glance(value: Value): string[];
}

export function Workbench<Value>({ controls, glance, answer, children }: Props<Value>) {
  const { value, error } = answer;
  const lines = error instanceof Refusal ? [error.problem] : value ? glance(value.value) : [];
  return (
    <div class="panes bench">
      <div class="card stack">
        {controls}
        <ul class={error ? "glance refused" : "glance"} aria-hidden="true">
          {[...new Set(lines)].map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </div>
      <Answered answer={answer}>{children}</Answered>
    </div>
  );
}

export function gistOf({ modes, words }: ItemRecord) {
  const attacks = modes.map(({ grip, words }) => {
    const figures = [words?.damage, words?.range ?? words?.ready].filter(Boolean).join(", ");
    return `${words?.label}${words?.range ? "" : `, ${grip}`}: ${figures}`;
  });
  return modes.length ? attacks : [words?.measures ?? "", words?.protection ?? ""];
}
