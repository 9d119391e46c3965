/** The worker: Pyodide, started from memory, with `bridge.py` inside it. */

import brotli from "brotli.wasm";
import { decompress, initSync } from "brotli-dec-wasm/web";
import { expose } from "comlink";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { fromBase85 } from "./base85";
import { install } from "./install";
import type { Bytes, Payloads, Python, Reply } from "./protocol";

const HOME = "file:///pyodide/";

const TOO_MUCH = "this is too large or too deeply nested for a browser; try the command line";

/** Drawing each of a bestiary's would take time from the job. */
const MILLISECONDS_BETWEEN_COUNTS = 200;

let payloads: Payloads;
let pyodide: PyodideAPI;
/** The file that a job on many has come to. */
let inHand: string | undefined;
let line: Promise<unknown> = Promise.resolve();

function unpacked(payload: string) {
  return decompress(fromBase85(payload)) as Bytes;
}

async function load() {
  // Pyodide can only fetch these two, and the page may fetch nothing.
  const files = new Map([
    [`${HOME}pyodide.asm.wasm`, payloads.wasm],
    [`${HOME}python_stdlib.zip`, payloads.stdlib],
  ]);
  globalThis.fetch = async (url) =>
    new Response(unpacked(files.get(String(url)) ?? ""), {
      headers: { "Content-Type": "application/wasm" },
    });
  pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule,
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    async fsInit(fs, { sitePackages }) {
      install(unpacked(payloads.wheels), fs, sitePackages);
      install(unpacked(payloads.ours), fs, sitePackages);
    },
  });
  // As the command line does: sheets are many small objects, with hardly any cycles.
  pyodide.pyimport("gc").set_threshold(200_000);
}

async function run(entry: string, ...request: unknown[]): Promise<Reply> {
  try {
    const returned = pyodide.pyimport(entry)(...request);
    const [reply, bytes] = returned.toJs();
    returned.destroy();
    return { value: bytes, ...JSON.parse(reply) };
  } catch (error) {
    if (!Object.hasOwn(Object(error), "pyodide_fatal_error")) throw error;
    // The browser's stack can run out before Python's, which ends Python. Other files need it.
    await load();
    return { refusal: { text: TOO_MUCH, problem: TOO_MUCH, culprit: inHand } };
  }
}

function inTurn<Value>(job: () => Value | Promise<Value>) {
  const reply = line.then(() => {
    inHand = undefined;
    return job();
  });
  line = reply.catch(() => "Its caller reports it.");
  return reply;
}

expose({
  start(given) {
    payloads = given;
    initSync({ module: brotli });
    return load();
  },
  call: (...request) => inTurn(() => run("bridge.call", ...request)),
  callOn(job, files, keywords, tell) {
    let told = -Infinity;
    function progress(name: string, done: number, total: number) {
      inHand = name;
      if (performance.now() - told < MILLISECONDS_BETWEEN_COUNTS) return;
      told = performance.now();
      tell?.(done, total);
    }
    return inTurn(() =>
      run("bridge.call_on", job, files, tell ? { ...keywords, progress } : keywords),
    );
  },
  rewrite: (toml, wanted) =>
    inTurn(() => pyodide.pyimport("bridge.rewrite")(toml, JSON.stringify(wanted))),
} satisfies Python);
