import { useEffect, useRef, useState } from "preact/hooks";

export interface Answer<Value> {
  value?: Value;
  error?: unknown;
}

/**
 * The answer to a question for the engine, asked again whenever one of `inputs` changes.
 *
 * The last answer stands until the next comes. One question is out at a time, and only the newest
 * waits behind it, so a slider that is dragged never builds a queue. A long job can give up, by
 * throwing the signal's reason.
 */
export function useAnswer<Value>(
  ask: (unwanted: AbortSignal) => Promise<Value>,
  inputs: unknown[],
): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  const line = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    const question = new AbortController();
    const unwanted = question.signal;
    line.current = line.current.then(async () => {
      try {
        if (!unwanted.aborted) setAnswer({ value: await ask(unwanted) });
      } catch (error) {
        if (error !== unwanted.reason) setAnswer({ error });
      }
    });
    return () => question.abort();
  }, inputs);
  return answer;
}
