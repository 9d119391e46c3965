/** The public functions that take many sheets. */

import { proxy } from "comlink";
import {
  type Bytes,
  type CheckRecord,
  type CompareRecord,
  type NamedFile,
  Refusal,
  type Result,
  type Rules,
} from "./client";
import type { Progress } from "./protocol";
import { launch, started } from "./start";

/** More than these take longer than starting a worker does. */
const FEW = 40;

export interface Watch {
  progress: Progress;
  unwanted?: AbortSignal;
}

/** Files that have ended Python, each with its message. They are not tried twice. */
const fatal = new WeakMap<NamedFile, string>();

/** A long job has a worker of its own, as Python can neither be interrupted nor do two things. */
async function callOn<Value>(job: string, files: NamedFile[], keywords: object, watch: Watch) {
  const shared = await started;
  if (files.length <= FEW) return survive<Value>(shared, job, files, keywords, watch);
  watch.unwanted?.throwIfAborted();
  const worker = new AbortController();
  return new Promise<Result<Value>>((answered, failed) => {
    watch.unwanted?.addEventListener("abort", () => failed(watch.unwanted?.reason));
    launch(worker.signal)
      .then((python) => survive<Value>(python, job, files, keywords, watch))
      .then(answered, failed);
  }).finally(() => worker.abort());
}

/** Begins again without any file that ends Python, and names it in a warning. */
async function survive<Value>(
  python: Awaited<typeof started>,
  job: string,
  files: NamedFile[],
  keywords: object,
  { progress }: Watch,
): Promise<Result<Value>> {
  for (;;) {
    const sound = files.filter((file) => !fatal.has(file));
    const reply = await python.callOn(job, sound, keywords, proxy(progress));
    if (!("refusal" in reply)) {
      const lost = files.flatMap((file) => fatal.get(file) ?? []);
      return { value: reply.value as Value, warnings: [...lost, ...reply.warnings] };
    }
    const culprit = sound.find(({ name }) => name === reply.refusal.culprit);
    if (!culprit || sound.length === 1) throw new Refusal(reply);
    fatal.set(culprit, `${culprit.name}: ${reply.refusal.text}`);
  }
}

export const roster = {
  check: (sheets: NamedFile[], options: Rules, watch: Watch) =>
    callOn<CheckRecord>("check", sheets, options, watch),
  compare: (
    sheets: NamedFile[],
    options: Rules & { what_if_config?: NamedFile[]; explain?: boolean },
    watch: Watch,
  ) => callOn<CompareRecord>("compare", sheets, options, watch),
  report: (sheets: NamedFile[], options: Rules & { title?: string }, watch: Watch) =>
    callOn<Bytes>("report", sheets, options, watch),
  async find(files: NamedFile[]) {
    const reply = await (await started).callOn("find", files, {});
    if ("refusal" in reply) throw new Refusal(reply);
    return reply.value as string[];
  },
};
