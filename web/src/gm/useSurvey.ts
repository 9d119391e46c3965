import { useMemo, useState } from "preact/hooks";
import type { Result } from "../engine/client";
import type { Watch } from "../engine/roster";
import type { Count } from "../widgets/Busy";
import { useAnswer } from "../widgets/useAnswer";

export interface Survey<Value> {
  /** While `busy`, the answer to the question before. */
  result?: Result<Value>;
  error?: unknown;
  busy: boolean;
  count?: Count;
}

/** A large roster's answers are slow to get, so they outlast a visit to another part. */
const last = new Map<string, { inputs: unknown[]; result: Result<unknown> }>();

/** `useAnswer`, for a job on all the sheets, with its progress. */
export function useSurvey<Value>(
  job: string,
  ask: (watch: Watch) => Promise<Result<Value>>,
  inputs: unknown[],
): Survey<Value> {
  const question = useMemo(() => ({}), inputs);
  const [step, setStep] = useState<{ question: object; count: Count }>();
  const [ended, setEnded] = useState<object>();
  const { value, error } = useAnswer(async (unwanted) => {
    try {
      const kept = last.get(job);
      if (kept?.inputs.every((each, index) => each === inputs[index])) {
        return kept.result as Result<Value>;
      }
      const progress = (done: number, total: number) =>
        setStep({ question, count: { done, total } });
      const result = await ask({ progress, unwanted });
      last.set(job, { inputs, result });
      return result;
    } finally {
      if (!unwanted.aborted) setEnded(question);
    }
  }, inputs);
  const count = step?.question === question ? step.count : undefined;
  return { result: value, error, busy: ended !== question, count };
}
