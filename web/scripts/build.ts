/** Builds dist/glaive.html. What is made on the way goes in build/. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import { loadPyodide } from "pyodide";
import { toBase85 } from "../src/engine/base85";
import { install } from "../src/engine/install";
import type { Payload } from "../src/engine/protocol";
import { brotli } from "./compress";

const MOST_BYTES = 10_000_000;

function fetchWheels() {
  // markupsafe has no wheel for Pyodide. Its wheel for Linux works without the extension.
  const options = `--quiet --disable-pip-version-check --require-hashes --no-deps --only-binary :all:
    --python-version 3.14 --platform pyemscripten_2026_0_wasm32 --platform manylinux2014_x86_64
    --requirement wheels.txt --dest build/wheels`;
  execFileSync(
    process.env.PYTHON ?? "python3",
    ["-m", "pip", "download", ...options.split(/\s+/)],
    {
      stdio: "inherit",
    },
  );
}

async function runInPyodide(script: string, options?: Parameters<typeof loadPyodide>[0]) {
  const pyodide = await loadPyodide(options);
  pyodide.mountNodeFS("/project", resolve(".."));
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
}

async function bundle(entry: string, options: BuildOptions) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function policy(script: string) {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    "connect-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src data:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

async function payloadElement(name: string, data: Buffer | Promise<Buffer>) {
  const text = toBase85(await data);
  console.log(`${name.padEnd(12)}${(text.length / 1e6).toFixed(2)} MB`);
  return `<script type="application/octet-stream" id="payload-${name}">${text}</script>`;
}

/** The wheels carry their own, in wheels.zip. */
function licences() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.keys(packages)
    .filter((folder) => folder && !packages[folder].dev)
    .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
    .filter((path) => /\/licen[cs]e[^/]*$/i.test(path))
    .concat("../LICENSE")
    .map((path) => `${path}\n\n${readFileSync(path, "utf8")}`)
    .join("\n");
}

rmSync("build", { recursive: true, force: true });
fetchWheels();
// Without the columns of each instruction, which only underline a traceback, bytecode is far smaller.
await runInPyodide("scripts/pack.py", { env: { PYTHONNODEBUGRANGES: "1" } });
await runInPyodide("scripts/survey.py", {
  stdLibURL: resolve("build/stdlib.zip"),
  async fsInit(fs, { sitePackages }) {
    install(readFileSync("build/wheels.zip"), fs, sitePackages);
    install(readFileSync("build/ours.zip"), fs, sitePackages);
  },
});

const worker = await bundle("src/engine/worker.ts", {
  external: ["node:*", "ws"],
  loader: { ".wasm": "binary" },
  // Under its own name, TypeScript would take the file for a module and not for bytes.
  alias: { "brotli.wasm": "brotli-dec-wasm/web/bg.wasm" },
  // Both would otherwise be the worker's own address, which holds its whole text.
  define: { "import.meta.url": '"file:///worker.js"' },
  footer: { js: "//# sourceURL=worker.js" },
});
const payloads: Record<Payload, Buffer | Promise<Buffer>> = {
  worker: gzipSync(worker, { level: 9 }),
  wasm: brotli("node_modules/pyodide/pyodide.asm.wasm"),
  stdlib: brotli("build/stdlib.zip"),
  wheels: brotli("build/wheels.zip"),
  ours: brotli("build/ours.zip"),
};
const elements = Object.entries(payloads).map(([name, data]) => payloadElement(name, data));
const script = await bundle("src/main.tsx", { format: "iife", loader: { ".gcs": "binary" } });
const slots: Record<string, string> = {
  policy: policy(script),
  style: await bundle("src/styles/index.css", {}),
  script,
  payloads: (await Promise.all(elements)).join("\n"),
  licences: licences(),
};
const page = readFileSync("src/page.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (slot, name) => slots[name] ?? slot,
);

const size = Buffer.byteLength(page);
console.log(`glaive.html ${(size / 1e6).toFixed(2)} MB`);
if (size > MOST_BYTES) throw new Error(`the page is over its limit of ${MOST_BYTES} bytes`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/glaive.html", page);
