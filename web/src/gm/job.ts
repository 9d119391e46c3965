/** Work on all the sheets. It goes on, and its result is kept, while another part is on show. */

import { signal } from "@preact/signals";
import type { Result } from "../engine/client";
import type { Watch } from "../engine/roster";
import type { Count } from "../widgets/Busy";

export interface State<Value> {
  busy?: boolean;
  count?: Count;
  /** While `busy`, the one before. */
  result?: Result<Value>;
  error?: unknown;
  /** What the job was last started on. */
  inputs?: unknown[];
}

export const JOBS: Job<unknown>[] = [];

export class Job<Value> {
  readonly state = signal<State<Value>>({});
  private current?: AbortController;
  private line: Promise<unknown> = Promise.resolve();

  constructor(readonly doing: string) {
    JOBS.push(this);
  }

  /** What the result will be out of date in, such as "rules". */
  get outdated(): string | undefined {
    return undefined;
  }

  isFor(inputs: unknown[]) {
    return !!this.state.peek().inputs?.every((each, index) => each === inputs[index]);
  }

  /** It takes the place of a run under way, so quick changes never build a queue. */
  start(inputs: unknown[], ask: (watch: Watch) => Promise<Result<Value>>) {
    this.current?.abort();
    this.current = new AbortController();
    const unwanted = this.current.signal;
    const { result } = this.state.peek();
    const tell = (state: State<Value>) => {
      if (!unwanted.aborted) this.state.value = { ...state, inputs };
    };
    // The last count can arrive after the result.
    const progress = (done: number, total: number) =>
      this.state.peek().busy && tell({ busy: true, result, count: { done, total } });
    tell({ busy: true, result });
    this.line = this.line.then(async () => {
      try {
        if (!unwanted.aborted) tell({ result: await ask({ progress, unwanted }) });
      } catch (error) {
        tell({ error });
      }
    });
  }

  stop() {
    this.current?.abort();
    this.state.value = {};
  }
}
