import { useEffect, useRef, useState } from "preact/hooks";

export interface Answer<Value> {
  value?: Value;
  error?: unknown;
}

/**
 * The answer to a question for the engine, asked again whenever one of `inputs` changes.
 *
 * The last answer stands until the next comes. One question is out at a time, and only the newest
 * waits behind it, so a slider that is dragged never builds a queue.
 */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: unknown[]): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  const line = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    line.current = line.current.then(async () => {
      try {
        if (wanted) setAnswer({ value: await ask() });
      } catch (error) {
        setAnswer({ error });
      }
    });
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}
