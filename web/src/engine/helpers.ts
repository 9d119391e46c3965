/** More workers, for long jobs: Python can neither be interrupted nor do two things. */

import { launch } from "./start";

type Python = Awaited<ReturnType<typeof launch>>;

interface Helper {
  python: Promise<Python>;
  life: AbortController;
}

/** Starting one takes seconds, but keeping it takes much memory. */
const IDLE_MILLISECONDS = 30_000;

/** Each with the timer that ends it. */
const idle = new Map<Helper, ReturnType<typeof setTimeout>>();

function fresh(): Helper {
  const life = new AbortController();
  const python = launch(life.signal);
  python.catch(() => "The job that gets it reports that.");
  return { python, life };
}

function rest(helper: Helper) {
  const end = () => idle.delete(helper) && helper.life.abort();
  idle.set(helper, setTimeout(end, IDLE_MILLISECONDS));
}

/** Call this when long jobs are about to come. A second worker now would only slow the first. */
export function expectJobs() {
  if (!idle.size) rest(fresh());
}

/** A job that fails or becomes `unwanted` takes its worker with it. */
export async function withHelper<Value>(
  job: (python: Python) => Promise<Value>,
  unwanted?: AbortSignal,
) {
  unwanted?.throwIfAborted();
  const [helper = fresh()] = idle.keys();
  clearTimeout(idle.get(helper));
  idle.delete(helper);
  try {
    const value = await new Promise<Value>((answered, failed) => {
      unwanted?.addEventListener("abort", () => failed(unwanted.reason));
      helper.python.then(job).then(answered, failed);
    });
    rest(helper);
    return value;
  } catch (error) {
    helper.life.abort();
    throw error;
  }
}
