/** Starting the worker, and how far that has got. */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { fromBase85 } from "./base85";
import type { Payload, Python } from "./protocol";
import { SAMPLE } from "./sample";

export const STAGES = ["Loading the page", "Starting the engine", "Reading the rules"];

/** How many of the stages are done. */
export const progress = signal(0);
export const failure = signal<string | undefined>(undefined);

function payload(name: Payload) {
  const element = document.getElementById(`payload-${name}`);
  if (!element?.nextElementSibling) throw new Error("the page is cut short; download it again");
  return element.textContent;
}

/** A new worker with Python in it, which lasts until `ended`. */
export async function launch(ended?: AbortSignal): Promise<Remote<Python>> {
  const gzipped = new Response(fromBase85(payload("worker"))).body;
  const code = await new Response(gzipped?.pipeThrough(new DecompressionStream("gzip"))).text();
  ended?.throwIfAborted();
  // A page opened from a file may start a module worker only from a data: address.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: "module" });
  ended?.addEventListener("abort", () => worker.terminate());
  const python = wrap<Python>(worker);
  await new Promise((started, failed) => {
    worker.onerror = (event) => failed(new Error(event.message ?? "the worker was refused"));
    python
      .start({
        wasm: payload("wasm"),
        stdlib: payload("stdlib"),
        wheels: payload("wheels"),
        ours: payload("ours"),
      })
      .then(started, failed);
  });
  return python;
}

async function start() {
  // This script comes before the payloads, so that the page paints while they load.
  await new Promise((loaded) => addEventListener("DOMContentLoaded", loaded));
  progress.value++;
  const python = await launch();
  progress.value++;
  // Any first sheet pays for the imports and the mappings, so pay before the user has chosen one.
  await python.call("show", [SAMPLE], {});
  progress.value++;
  return python;
}

export const started = start();
started.catch((error) => {
  failure.value = String(error);
});
