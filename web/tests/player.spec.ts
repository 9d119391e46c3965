import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { toBase85 } from "../src/engine/base85";
import { cli, download, drop, expectAccessible, fixture, pick, test, written } from "./support";

const WREN = fixture("party/wren-fletcher.gcs");
const KNIGHT = fixture("party/sir-charge.gcs");

function weapon(page: Page, name: string) {
  return page.locator(".weapon", { has: page.getByRole("heading", { name }) });
}

function figure(page: Page, item: string, name: string) {
  return weapon(page, item).locator(`[data-figure=${name}]`).first();
}

async function openSample(page: Page) {
  await page.getByRole("button", { name: "Try a sample" }).click();
  await expect(page.getByRole("heading", { name: "Wren Fletcher" })).toBeVisible();
}

test("a sheet dropped while the engine starts shows its attacks beside stock", async ({ page }) => {
  await drop(page, "knight.gcs", readFileSync(KNIGHT));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(figure(page, "Large Knife", "Damage")).toHaveText("Damage 1d+1 cut stock 2d-2");
  await expect(page.getByText("DR 4 (crushing -2) torso, vitals, groin")).toBeVisible();
  await expect(page.getByText("a bite keeps its own damage")).toBeVisible();

  const attack = weapon(page, "Bastard Sword").locator(".attack").first();
  await expect(attack.getByRole("term").first()).toBeHidden();
  await attack.getByText("Why?").click();
  const [{ items }] = JSON.parse(cli("show", KNIGHT, "--explain", "--format=json").stdout).sheets;
  await expect(attack.getByText(items[0].modes[0].working.at(-1).formula)).toBeVisible();
});

async function type(field: Locator, text: string) {
  await field.fill(text);
  await field.press("Enter");
}

function overridesIn({ data }: { data: Buffer }) {
  const rows: { third_party?: { glaive: { override?: object } } }[] = JSON.parse(
    String(data),
  ).equipment;
  return rows.flatMap((row) => row.third_party?.glaive.override ?? []);
}

/** Reopens the page on what the previous release would have stored. */
async function withStored(page: Page, toml: string) {
  const stored = JSON.stringify([["glaive.toml", toBase85(Buffer.from(toml))]]);
  await page.evaluate((text) => localStorage.setItem("glaive-gcs/settings", text), stored);
  await page.reload();
}

const STEPS = {
  "knight.gcs": ["GCS 5.43 or later", "now roll GLAIVE's damage"],
  "knight-2020.gcs": ["Today's GCS cannot open it", "written under each item"],
  "knight-2014.gcs": ["4.19 or earlier", "written under each item"],
  "knight.gca5": ["in GCA 5", "written under each item"],
};

test("each format's downloads are the command line's, and hold a correction", async ({ page }) => {
  const steps = page.locator(".downloads ol").first();
  await expect(page.getByRole("link", { name: "guide" })).toHaveCount(0);
  for (const [name, said] of Object.entries(STEPS)) {
    const sheet = fixture(`formats/${name}`);
    await pick(page, sheet);
    await expect(page.getByRole("combobox", { name: "Sheet" })).toHaveValue(name);
    const live = await download(page, "Download sheet");
    expect(live.name).toBe(name.replace(".", "-glaive."));
    expect(live.data).toEqual(written(`live-${name}`, "annotate", sheet, "--live"));
    await expect(steps.getByRole("listitem")).toContainText(said);

    await pick(page, live.path);
    await expect(page.getByText("This sheet carries the rules 4e, and")).toBeVisible();
    await page.getByText("Notes only, or undo").click();
    const plain = await download(page, "Download with notes only");
    expect(plain.data).toEqual(written(`plain-${name}`, "annotate", sheet));
    await expect(steps).toContainText("Its attacks are the stock ones");
    expect((await download(page, "Download without GLAIVE")).data).toEqual(readFileSync(sheet));
    await expect(steps).toContainText("without GLAIVE's notes");

    const sword = weapon(page, "Thrusting Broadsword");
    await sword.getByText("Is yours different?").click();
    await type(sword.getByLabel("Length"), "5");
    await expect(page.getByText("in your downloads")).toBeHidden();
    await expect(steps).toBeHidden();
    const { path } = await download(page, "Download sheet");
    expect(cli("show", path).stdout).toContain("3 lb, 5 ft, balanced");
  }

  const swing = { type: "melee_weapon", usage: "Swung", damage: { type: "cut", st: "sw" } };
  const row = { type: "equipment", description: "Broadsword", quantity: 1, equipped: true };
  const equipment = [{ ...row, weight: "3 lb", weapons: [swing] }];
  const first = { type: "character", version: 1, ST: 14, profile: { name: "Old" }, equipment };
  await drop(page, "first.gcs", Buffer.from(JSON.stringify(first)));
  await expect(page.getByRole("heading", { name: "Old", exact: true })).toBeVisible();
  await download(page, "Download sheet");
  await expect(steps.getByRole("listitem")).toContainText(["4.20 to 4.29", "on extra items"]);
});

test("a correction and a GM's settings each change alone, and travel", async ({ page }) => {
  await openSample(page);
  const sword = weapon(page, "Katzbalger");
  await expect(page.locator(".badge")).toHaveText("Guessed");
  await expect(figure(page, "Katzbalger", "Reach")).toHaveText("Reach 1");
  await type(sword.getByLabel("Length, in feet"), "150 cm");
  // 150 cm is 5 ft, and (5 + 1.5) / 3 rounds down to 2.
  await expect(figure(page, "Katzbalger", "Reach")).toHaveText("Reach 2");
  await expect(sword.getByLabel("Length")).toHaveValue("5 ft");
  await expect(page.locator(".badge")).toHaveCount(0);

  const toml = 'house = ["edges"]\n[items.Katzbalger]\nlength = 3\nbalance = "semi"';
  writeFileSync(test.info().outputPath("gm.toml"), toml);
  await drop(page, "glaive.toml", Buffer.from(toml));
  await page.getByRole("button", { name: "Keep them" }).click();
  await expect(sword).toContainText("2 lb, 5 ft, semi");
  const live = await download(page, "Download sheet");
  expect(overridesIn(live)).toEqual([{ length: "150 cm" }]);
  written("stock.gcs", "strip", live.path);
  expect(live.data).toEqual(
    written("cli.gcs", "annotate", "stock.gcs", "--live", "--config=gm.toml"),
  );
  await sword.getByRole("button", { name: "Undo my correction" }).click();
  await expect(sword).toContainText("2 lb, 3 ft, semi");

  // As in another browser, where other rules have been chosen.
  await drop(page, "glaive.toml", Buffer.from('edition = "3e"'));
  await expect(sword.locator(".badge")).toBeVisible();
  await pick(page, live.path);
  await expect(page.locator(".carried")).toContainText(/4e \+ edges.*for yours: 3e/);
  await expect(page.getByText("The copy will carry your rules")).toBeVisible();
  await page.getByRole("button", { name: "Use the sheet's rules" }).click();
  await expect(sword).toContainText("2 lb, 5 ft, semi");
  expect((await download(page, "Download sheet")).data).toEqual(live.data);
  await sword.getByText("Corrected by you").click();
  await type(sword.getByLabel("Length"), "4");
  await expect(sword).toContainText("2 lb, 4 ft, semi");

  await test.step("the real GCS keeps it", async (step) => {
    step.skip(!process.env.GCS_BIN, "GCS_BIN names no program");
    const settings = ["--settings", test.info().outputPath("gcs.json")];
    execFileSync(process.env.GCS_BIN ?? "", [...settings, "--convert", dirname(live.path)]);
    expect(overridesIn({ data: readFileSync(live.path) })).toEqual([{ length: "150 cm" }]);
  });
});

test("a download waits for what is typed, and a change is not lost unasked", async ({ page }) => {
  await openSample(page);
  const sword = weapon(page, "Katzbalger");
  await sword.getByLabel("Length").fill("5 fett");
  await page.getByRole("button", { name: "Download sheet" }).click();
  await expect(page.getByRole("alert")).toContainText(["fett", "Nothing was downloaded"]);
  await expect(sword.getByLabel("Length")).toHaveValue("5 fett");
  await sword.getByLabel("Length").fill("5");
  expect(overridesIn(await download(page, "Download sheet"))).toEqual([{ length: 5 }]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByText("not yet downloaded")).toBeHidden();

  await sword.getByRole("button", { name: "Undo my correction" }).click();
  await expect(sword.locator(".badge")).toBeVisible();
  await sword.getByLabel("Length").fill("4 ft");
  await page.getByRole("button", { name: "That's right" }).click();
  await expect(sword).toContainText("2 lb, 4 ft, balanced");
  await expect(page.getByText("not yet downloaded")).toBeVisible();

  const asked: string[] = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
  await page.getByRole("button", { name: "Close" }).click();
  await pick(page, WREN);
  await expect.poll(() => asked).toEqual(["confirm", "confirm"]);
  await page.getByRole("link", { name: "Workshop" }).click();
  await page.getByRole("button", { name: "wren-fletcher.gcs", exact: true }).click();
  await expect(sword).toContainText("2 lb, 4 ft, balanced");
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => asked.at(-1)).toBe("beforeunload");
});

test("one of two like items is corrected, on a sheet with no name", async ({ page }) => {
  const sheet = JSON.parse(readFileSync(WREN, "utf8"));
  const bow = sheet.equipment.find((row: object) => "rated_strength" in row);
  sheet.profile.name = "";
  sheet.equipment = Array(2).fill({ ...bow, rated_strength: undefined });
  await drop(page, "twins.gcs", Buffer.from(JSON.stringify(sheet)));
  const bows = weapon(page, bow.description);
  await expect(bows.locator(".badge")).toHaveCount(2);
  await type(bows.nth(1).getByLabel("Bow's ST"), "8");
  await expect(bows.locator(".badge")).toHaveCount(1);
  await bows.first().getByRole("button", { name: "That's right" }).click();
  await expect(bows.locator(".badge")).toHaveCount(0);
  // A bow with no rating is taken to suit its archer, who has ST 11, and 2 more from Strongbow.
  expect(overridesIn(await download(page, "Download sheet"))).toEqual([
    { bow_st: 13 },
    { bow_st: 8 },
  ]);

  await bows.first().getByText("Other details").click();
  await bows.first().getByLabel("Keep stock").selectOption("yes");
  await expect(bows).toHaveCount(1);
  await page.getByText(`${bow.description}: Corrected by you`).click();
  await page.getByRole("button", { name: "Undo my correction" }).last().click();
  await expect(bows).toHaveCount(2);
});

test("what the previous release stored still applies", async ({ page }) => {
  const correction = '[characters."Wren Fletcher".items.Katzbalger]\nlength = "5 ft"\n';
  const sword = weapon(page, "Katzbalger");
  written("third.gcs", "annotate", WREN, "--live", "--edition", "3e");
  await withStored(page, `format = 1\n${correction}`);
  await pick(page, test.info().outputPath("third.gcs"));
  await expect(sword).toContainText("2 lb, 5 ft");
  const live = await download(page, "Download sheet");
  expect(overridesIn(live)).toEqual([{ length: "5 ft" }]);
  expect(JSON.parse(String(live.data)).third_party.glaive.rules).toEqual({ edition: "3e" });
  await sword
    .locator(".correction")
    .evaluate((it: HTMLDetailsElement) => it.setAttribute("open", ""));
  await sword.getByRole("button", { name: "Undo my correction" }).click();
  await expect(sword.locator(".badge")).toBeVisible();
  await expect(page.getByText("your earlier corrections")).toBeHidden();

  await withStored(page, `format = 1\nedition = "3e"\n${correction}`);
  await openSample(page);
  await expect(sword).toContainText("2 lb, 5 ft");
  await expect(page.locator(".character header")).toContainText("3e");
  await drop(page, "glaive.toml", Buffer.from('items.Katzbalger.balance = "semi"'));
  await expect(sword).toContainText("2 lb, 5 ft, semi");

  await withStored(page, "edition = = 3e");
  await expect(page.getByRole("alert")).toContainText("had stored are damaged");
  await page.getByRole("button", { name: "Forget them" }).click();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("each file of a drop gets its own outcome, in the command line's words", async ({ page }) => {
  const gca = readFileSync(fixture("formats/knight.gca5"), "utf8");
  const damaged = {
    "cut.gcs": readFileSync(KNIGHT).subarray(0, 900),
    "cut.gca5": gca.slice(0, 900),
    "tag.gca5": gca.replace("</name>", "</nome>"),
    "deep.gca5": `<gca5>${"<a>".repeat(1000)}${"</a>".repeat(1000)}</gca5>`,
    "empty.gcs": "",
    "old.gca4": "[Character]",
    "picture.png": Buffer.from("\x89PNG\r\n\x1a\n\0\0", "latin1"),
  };
  // The page has another XML parser, whose own words are in the brackets.
  const ours = (message: string) => message.trim().replace(/(?<=XML is damaged) \(.*\)/, "");
  const paths = Object.entries(damaged).map(([name, data]) => {
    writeFileSync(test.info().outputPath(name), data);
    return test.info().outputPath(name);
  });
  await pick(page, ...paths, WREN);
  await expect(page.getByText("Opened wren-fletcher.gcs.")).toBeVisible();
  const said = await page
    .getByRole("alert")
    .getByRole("listitem", { includeHidden: true })
    .allTextContents();
  const errors = Object.keys(damaged).map((name) =>
    cli("show", name).stderr.replace("error: ", ""),
  );
  expect(said.map(ours)).toEqual(errors.map(ours));

  await drop(page, "wren-fletcher.gcs", damaged["cut.gcs"]);
  await expect(page.getByRole("alert")).toContainText("wren-fletcher.gcs");
  await expect(page.getByRole("heading", { name: "Wren Fletcher" })).toBeVisible();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("text from a sheet stays text", async ({ page }) => {
  const name = '<img src=x onerror=alert(1)> "Zweihänder" \\ ]';
  const sheet = readFileSync(WREN, "utf8")
    .replaceAll('"Katzbalger"', JSON.stringify(name))
    .replace('"Wren Fletcher"', '"__proto__"');
  await drop(page, "<b>odd.gcs", Buffer.from(sheet));
  await weapon(page, name).getByLabel("Balance").selectOption("semi");
  await expect(weapon(page, name)).toContainText("2 lb, 2 ft, semi");
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.getByRole("combobox", { name: "Sheet" })).toHaveText("<b>odd.gcs");
});

test("the keyboard alone accepts a guess and downloads the sample", async ({ page }) => {
  async function tabTo(name: string) {
    const focused = page.getByRole("button", { name }).and(page.locator(":focus"));
    for (let presses = 0; presses < 60 && !(await focused.count()); presses++) {
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await tabTo("Try a sample");
  await expect(page.getByRole("heading", { name: "Wren Fletcher" })).toBeFocused();
  await tabTo("That's right");
  await expect(page.getByText("Corrected by you")).toBeFocused();
  const [file] = await Promise.all([page.waitForEvent("download"), tabTo("Download sheet")]);
  const data = readFileSync(await file.path());
  expect(overridesIn({ data })).toEqual([{ length: "2 ft", balance: "balanced" }]);
});

test("it passes axe on a phone and a desk, in light and dark", async ({ page }) => {
  async function everyLook() {
    for (const colorScheme of ["light", "dark"] as const) {
      for (const width of [320, 1280]) {
        await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
        await page.setViewportSize({ width, height: 800 });
        await expectAccessible(page);
      }
    }
  }
  await everyLook();
  await openSample(page);
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByRole("button", { name: "Download sheet" })).toBeInViewport();
  await page.getByText("Why?").first().click();
  await weapon(page, "Katzbalger").getByText("Other details").click();
  await weapon(page, "Katzbalger").getByLabel("Length").fill("long");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await everyLook();
});
