import type { StepRecord } from "../engine/client";

export function Working({ steps }: { steps: StepRecord[] | undefined }) {
  return (
    <dl class="working">
      {steps?.map(({ quantity, result, formula }) => (
        <div key={`${quantity} ${formula}`}>
          <dt>{quantity}</dt>
          <dd class="result">{result}</dd>
          <dd class="soft">{formula}</dd>
        </div>
      ))}
    </dl>
  );
}
