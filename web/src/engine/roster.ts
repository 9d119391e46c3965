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
import { expectJobs, withHelper } from "./helpers";
import type { Progress } from "./protocol";
import { started } from "./start";

/** More than these take longer than starting a worker does. */
const FEW = 40;

export interface RosterRules extends Rules {
  /** In place of `config`: settings at their paths, of which each sheet takes the nearest. */
  beside?: NamedFile[];
}

export interface Watch {
  progress: Progress;
  unwanted?: AbortSignal;
}

/** Files that have ended Python, each with its message. They are not tried twice. */
const fatal = new WeakMap<NamedFile, string>();

async function callOn<Value>(job: string, files: NamedFile[], keywords: object, watch: Watch) {
  const shared = await started;
  const ask = (python: typeof shared) => survive<Value>(python, job, files, keywords, watch);
  return files.length <= FEW ? ask(shared) : withHelper(ask, watch.unwanted);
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
    if (!culprit || sound.length === 1) throw new Refusal(reply.refusal.text);
    fatal.set(culprit, `${culprit.name}: ${reply.refusal.text}`);
  }
}

export const roster = {
  check: (sheets: NamedFile[], options: RosterRules, watch: Watch) =>
    callOn<CheckRecord>("check", sheets, options, watch),
  compare: (
    sheets: NamedFile[],
    options: RosterRules & {
      what_if_config?: NamedFile[];
      default_rules?: boolean;
      explain?: boolean;
    },
    watch: Watch,
  ) => callOn<CompareRecord>("compare", sheets, options, watch),
  report: (sheets: NamedFile[], options: RosterRules, watch: Watch) =>
    callOn<Bytes>("report", sheets, options, watch),
  kit: (sheets: NamedFile[], options: RosterRules & { gear?: NamedFile[] }, watch: Watch) =>
    callOn<Bytes>("kit", sheets, options, watch),
  async find(files: NamedFile[]) {
    if (files.length > FEW) expectJobs();
    const reply = await (await started).callOn("find", files, {});
    if ("refusal" in reply) throw new Refusal(reply.refusal.text);
    return reply.value as string[];
  },
};
