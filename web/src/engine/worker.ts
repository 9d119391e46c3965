/** The worker: Pyodide, started from memory, with `bridge.py` inside it. */

import brotli from "brotli.wasm";
import { decompress, initSync } from "brotli-dec-wasm/web";
import { expose } from "comlink";
import { loadPyodide } from "pyodide";
import type { PyCallable } from "pyodide/ffi";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { fromBase85 } from "./base85";
import { install } from "./install";
import type { Bytes, Python } from "./protocol";

const HOME = "file:///pyodide/";

let bridge: PyCallable;

function unpacked(payload: string) {
  return decompress(fromBase85(payload)) as Bytes;
}

const python: Python = {
  async start({ wasm, stdlib, wheels, ours }) {
    initSync({ module: brotli });
    // Pyodide can only fetch these two, and the page may fetch nothing.
    const files = new Map([
      [`${HOME}pyodide.asm.wasm`, wasm],
      [`${HOME}python_stdlib.zip`, stdlib],
    ]);
    globalThis.fetch = async (url) =>
      new Response(unpacked(files.get(String(url)) ?? ""), {
        headers: { "Content-Type": "application/wasm" },
      });
    const pyodide = await loadPyodide({
      indexURL: HOME,
      createPyodideModule,
      lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
      async fsInit(fs, { sitePackages }) {
        install(unpacked(wheels), fs, sitePackages);
        install(unpacked(ours), fs, sitePackages);
      },
    });
    bridge = pyodide.pyimport("bridge.call");
  },

  call(job, positional, keywords) {
    const returned = bridge(job, positional, keywords);
    const [reply, bytes] = returned.toJs();
    returned.destroy();
    return { value: bytes, ...JSON.parse(reply) };
  },
};

expose(python);
