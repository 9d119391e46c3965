import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect } from "@playwright/test";
import { fromBase85, toBase85 } from "../src/engine/base85";
import { drop, fixture, PAGE, pick } from "./support";

interface Host {
  url: string;
  body: Buffer;
  asked: string[];
}

const test = base.extend<{ host: Host }>({
  host: async ({ page: _ }, use) => {
    const host: Host = { url: "", body: readFileSync(PAGE), asked: [] };
    const server = createServer((request, response) => {
      host.asked.push(request.url ?? "");
      response.writeHead(200, { "Content-Type": "text/html", "Access-Control-Allow-Origin": "*" });
      response.end(host.body);
    });
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    await use(host);
    server.close();
  },
});

test("it works from a host, and neither page nor worker can call it", async ({ page, host }) => {
  await page.goto(host.url);
  await page.getByRole("button", { name: "Try a sample" }).click();
  await expect(page.getByRole("heading", { name: "Wren Fletcher" })).toBeVisible();
  await expect(page.getByText("Your sheet never leaves this device")).toBeVisible();
  for (const [part, guide] of Object.entries({ sheet: "players", workshop: "gear", gm: "gms" })) {
    await page.locator(`nav [href="#${part}"]`).click();
    await expect(page.getByRole("link", { name: "guide" })).toHaveAttribute(
      "href",
      `manual/${guide}/`,
    );
  }

  const ask = (url: string) =>
    new Promise((ended) => {
      const request = new XMLHttpRequest();
      request.onloadend = (event) => ended(event.loaded);
      request.open("GET", `${url}probe`);
      request.send();
    });
  expect(await page.evaluate(ask, host.url)).toBe(0);
  expect(await page.workers()[0]?.evaluate(ask, host.url)).toBe(0);
  expect(host.asked).toEqual(["/"]);
});

test("a page that was cut short says so", async ({ page, host }) => {
  host.body = host.body.subarray(0, 3_000_000);
  await page.goto(host.url);
  await expect(page.getByRole("alert")).toContainText("download it again");
});

test("it works in a browser that lets it store nothing", async ({ page, host }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await page.goto(host.url);
  await page.getByRole("button", { name: "Try a sample" }).click();
  await drop(page, "glaive.toml", Buffer.from('edition = "3e"'));
  await expect(page.getByText("they will go when you leave it")).toBeVisible();
});

test("base85 keeps bytes of any length, and never writes <", () => {
  for (const length of [0, 1, 2, 3, 4, 1001]) {
    const bytes = Uint8Array.from({ length }, (_, index) => 255 - index * 7);
    expect(toBase85(bytes)).not.toContain("<");
    expect(fromBase85(toBase85(bytes))).toEqual(bytes);
  }
});

test("a file that overflows the browser's stack costs only itself", async ({ page, host }) => {
  await page.goto(host.url);
  await drop(page, "deep.gcs", Buffer.from("[".repeat(200_000)));
  await expect(page.getByRole("alert")).toContainText("too deeply nested");
  await pick(page, fixture("party/sir-charge.gcs"));
  await expect(page.getByRole("heading", { name: "Sir Charge" })).toBeVisible();
});
