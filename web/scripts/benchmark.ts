/** Times the page beside bare Pyodide's start, each in a new browser. Exits with 1 on a miss. */

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../playwright.config";

const RUNS = Number(process.argv[2] ?? 5);
const ROSTER = process.argv[3];
const MOST_RATIO = 1.5;
const MOST_SLIDER_SECONDS = 0.1;
const BARE = `<script type="module">
  import { loadPyodide } from "/pyodide.mjs";
  document.body.append((await loadPyodide()).runPython("'started'"));
</script><body>`;
const TYPES: Record<string, string> = { ".mjs": "text/javascript", ".wasm": "application/wasm" };
const FILES = new Map<string, string | Buffer>([
  ["/bare.html", BARE],
  ["/glaive.html", readFileSync("dist/glaive.html")],
  ...[
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
  ].map((name) => [`/${name}`, readFileSync(`node_modules/pyodide/${name}`)] as const),
]);

const server = createServer(({ url = "" }, response) => {
  response.writeHead(200, { "Content-Type": TYPES[extname(url)] ?? "text/html" });
  response.end(FILES.get(url));
});
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
const host = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const seconds = new Map<string, number[]>();

function record(name: string, milliseconds: number) {
  seconds.set(name, [...(seconds.get(name) ?? []), milliseconds / 1000]);
}

/** The page's own clock, at the first frame that holds this text. */
async function shows(page: Page, text: string) {
  const found = await page.waitForFunction(
    (text) =>
      document.querySelector("#app, body:not(:has(#app))")?.textContent?.includes(text) &&
      performance.now(),
    text,
    { timeout: 120_000 },
  );
  return Number(await found.jsonValue());
}

async function visit(path: string, measure: (page: Page) => Promise<void>) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  await page.goto(host + path, { waitUntil: "commit" });
  await measure(page);
  await browser.close();
}

async function correct(page: Page, feet: number) {
  await page.getByRole("textbox", { name: "Length" }).fill(`${feet} ft`);
  const before = await page.evaluate(() => performance.now());
  await page.keyboard.press("Enter");
  return (await shows(page, `2 lb, ${feet} ft`)) - before;
}

/** From a slider's move until its figures are in the page, by the page's own clock. */
function slide(page: Page, stop: number) {
  return page.getByRole("slider", { name: "Weight" }).evaluate(
    (slider: HTMLInputElement, stop) =>
      new Promise<number>((done) => {
        const before = performance.now();
        const changes = { subtree: true, characterData: true, childList: true };
        const facts = document.querySelector(".facts") as Element;
        new MutationObserver(() => done(performance.now() - before)).observe(facts, changes);
        slider.valueAsNumber = stop;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    stop,
  );
}

/** The GM's jobs on a folder, and the longest that the page is kept from answering meanwhile. */
async function campaign(page: Page, folder: string) {
  async function time(name: string, since: number, done: Promise<unknown>) {
    await done;
    record(`Roster: ${name}`, performance.now() - since);
  }
  page.setDefaultTimeout(900_000);
  await shows(page, "Ready.");
  await page.evaluate(() => {
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries())
        performance.mark("pause", { detail: duration });
    }).observe({ type: "longtask" });
  });
  const chosen = performance.now();
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await Promise.all([
    time("the comparison", chosen, page.locator(".read-out").waitFor()),
    time("the findings", chosen, page.locator(".tally").waitFor()),
  ]);
  for (const file of ["the kit", "the armory"]) {
    const saved = time(`download ${file}`, performance.now(), page.waitForEvent("download"));
    await page.getByRole("button", { name: `Download ${file}` }).click();
    await saved;
  }
  const pauses = () => performance.getEntriesByName("pause").map((mark) => Object(mark).detail);
  record("Roster: the longest pause", Math.max(0, ...(await page.evaluate(pauses))));
}

for (let run = 0; run < RUNS; run++) {
  await visit("/bare.html", async (page) => record("Bare Pyodide", await shows(page, "started")));
  await visit("/glaive.html", async (page) => {
    await page.locator("input[type=file]").setInputFiles("../fixtures/party/wren-fletcher.gcs");
    record("First sheet", await shows(page, "Katzbalger"));
    const paint = () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
    record("First paint", Number(await page.evaluate(paint)));
    record("First correction", await correct(page, 3));
    record("Next correction", await correct(page, 4));
    await page.getByRole("link", { name: "Workshop" }).click();
    await page.locator(".chart").first().waitFor({ timeout: 120_000 });
    for (let stop = 12; stop < 21; stop++) {
      record("A slider's answer", await slide(page, stop));
      await page.waitForTimeout(300);
    }
  });
}
if (ROSTER) await visit("/glaive.html#gm", (page) => campaign(page, ROSTER));
server.close();

function median(name: string) {
  const sorted = seconds.get(name)?.toSorted((a, b) => a - b) ?? [];
  return Number(sorted[sorted.length >> 1]);
}

console.log(`Median of ${RUNS}\n\n| Until | Seconds |\n|---|---|`);
for (const name of seconds.keys()) console.log(`| ${name} | ${median(name).toFixed(2)} |`);
const ratio = median("First sheet") / median("Bare Pyodide");
console.log(
  `\nThe first sheet takes ${ratio.toFixed(2)} times bare Pyodide's start; at most ${MOST_RATIO}.`,
);
process.exitCode = Number(ratio > MOST_RATIO || median("A slider's answer") > MOST_SLIDER_SECONDS);
