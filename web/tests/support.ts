import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE = resolve(ROOT, "web/dist/glaive.html");

export function fixture(name: string) {
  return resolve(ROOT, "fixtures", name);
}

/** The page is open, from a file. Whatever a test does, it may log no error and ask for nothing. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("request", (request) => {
      if (!/^(data:|blob:)|glaive\.html/.test(request.url())) complaints.push(request.url());
    });
    await page.goto(pathToFileURL(PAGE).href);
    await use(page);
    expect(complaints).toEqual([]);
  },
});

/** The checkout's command line, run in the test's own folder. */
export function cli(...words: string[]) {
  return python("-m", "glaive_gcs", ...words);
}

/** A command's JSON, with each setting called what the page calls it. */
export function record(...words: string[]) {
  const script = `
from glaive_gcs.cli.main import run
from glaive_gcs.core.doors import for_a_browser
with for_a_browser(): run()`;
  return JSON.parse(python("-c", script, ...words, "--format", "json").stdout);
}

function python(...words: string[]) {
  const { error, stdout, stderr } = spawnSync(process.env.PYTHON ?? "python3", words, {
    cwd: test.info().outputPath(),
    env: { ...process.env, PYTHONPATH: ROOT },
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  if (error) throw error;
  return { stdout, stderr };
}

/** The file that a command writes with `-o`. */
export function written(name: string, ...words: string[]) {
  const { stderr } = cli(...words, "-o", name);
  expect(stderr).not.toMatch(/^error|Error/m);
  return readFileSync(test.info().outputPath(name));
}

export async function pick(page: Page, ...paths: string[]) {
  await page.locator("input[type=file]").first().setInputFiles(paths);
}

export async function drop(page: Page, name: string, data: Buffer) {
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, [...data]] as const,
  );
}

/** Drags files and folders in from the disk, as a file manager does. */
export async function dragIn(page: Page, ...files: string[]) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data });
  }
}

export async function download(page: Page, button: string) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button, exact: true }).click(),
  ]);
  const path = test.info().outputPath("downloads", file.suggestedFilename());
  await file.saveAs(path);
  return { name: file.suggestedFilename(), path, data: readFileSync(path) };
}

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  const overflow = () => document.documentElement.scrollWidth - innerWidth;
  expect(await page.evaluate(overflow)).toBeLessThanOrEqual(0);
}
