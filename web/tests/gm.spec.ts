import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { unzipSync } from "fflate";
import schema from "../../docs/glaive.schema.json" with { type: "json" };
import type { CheckRecord, CompareRecord } from "../build/records";
import {
  cli,
  download,
  dragIn,
  drop,
  expectAccessible,
  fixture,
  PAGE,
  pick,
  record,
  test,
  written,
} from "./support";

const [WREN, CHARGE, HROLDA] = ["wren-fletcher", "sir-charge", "hrolda-the-tall"].map((name) =>
  readFileSync(fixture(`party/${name}.gcs`)),
) as [Buffer, Buffer, Buffer];

const PARTY = {
  "party/wren.gcs": WREN,
  "party/Émile.gca5": readFileSync(fixture("formats/knight.gca5")),
  "party/foes/wren.gcs": HROLDA,
  "party/foes/old/knight.xml": readFileSync(fixture("formats/knight-2014.gcs")),
  "party/cut.gcs": CHARGE.subarray(0, 900),
  "party/map.xml": "<map />",
  "party/empty.xml": "",
  "party/notes.txt": "Not a sheet",
  "party/.trash/wren.gcs": WREN,
};

const HAND_WRITTEN = `\ufeff# The Red Company\r
edition = '3e'   # as printed\r
mappings = ['maps\\ours.toml']\r
\r
[options]\r
drag = true\r
\r
# Nobody may have these.\r
[check.paths.foes.limits]\r
banned_items = ["*maul*"]\r
`;
const MAPPINGS = 'format = 1\nweapons.Katzbalger = { like = "Shortsword", length = 5 }\n';

function here(name: string) {
  return test.info().outputPath(name);
}

function lay(files: Record<string, Buffer | string>) {
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(here(name)), { recursive: true });
    writeFileSync(here(name), data);
  }
}

async function openPart(page: Page) {
  await page.getByRole("link", { name: "For the GM" }).click();
}

async function sampleParty(page: Page) {
  await openPart(page);
  await page.getByRole("button", { name: "Try a sample party" }).click();
  await expect(page.locator(".finding")).toHaveCount(3);
}

function section(page: Page, name: string) {
  return page.locator(".rules summary", { hasText: name }).click();
}

/** The read-out, the findings and the damaged files are those of the commands with these words. */
async function expectResults(page: Page, ...words: string[]) {
  const compared: CompareRecord = record("compare", ...words);
  const checked: CheckRecord = record("check", ...words);
  await expect(page.locator(".read-out :is(p, li)")).toHaveText(compared.summary);
  await expect(page.locator(".member summary small")).toHaveText(
    compared.sheets.map((s) => s.path),
  );
  const messages = () => page.locator(".finding > p:nth-child(2)").allTextContents();
  await expect
    .poll(async () => (await messages()).toSorted())
    .toEqual(checked.findings.map(({ message }) => message).toSorted());
  await expect(page.locator(".campaign [role=alert] li")).toHaveText(
    checked.errors.map(({ path, message }) => `${path}: ${message}`),
  );
  return checked;
}

function unzipped(data: Buffer) {
  const files = Object.entries(unzipSync(data));
  return Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

/** The files are compared, since another zlib may pack them otherwise. */
async function expectKit(page: Page, ...words: string[]) {
  cli("kit", ...words, "-o", "kit.zip");
  const kit = unzipped((await download(page, "Download the kit")).data);
  expect(kit).toEqual(unzipped(readFileSync(here("kit.zip"))));
  return kit;
}

async function expectDownloads(page: Page, ...config: string[]) {
  const kit = await expectKit(page, "party", ...config);
  const handout = await download(page, "Download the handout");
  expect(handout.data.toString()).toBe(kit["Everyone/Rules.html"]?.toString());

  cli("report", "party", "-o", "armory.html", ...config);
  const armory = await download(page, "Download the armory");
  // It names the folder of its glaive.toml, which the page cannot know of a loose one.
  const [folder, seal] = [`${basename(here("."))}/`, /sha256:\w+/];
  const printed = readFileSync(here("armory.html"), "utf8");
  expect(armory.data.toString().replace(seal, "")).toBe(
    printed.replace(folder, "").replace(seal, ""),
  );
  for (const program of ["GCS", "GCA"]) {
    const { name, data } = await download(page, `Download the library for ${program}`);
    expect(data.equals(written(name, "library", ...config))).toBe(true);
  }
}

test("a dropped folder, under rules set here, gives all that the command line does", async ({
  page,
}) => {
  lay(PARTY);
  await dragIn(page, here("party"));
  const { summary, errors } = await expectResults(page, "party");
  expect([summary.sheets, errors.length]).toEqual([4, 1]);

  await page.getByRole("radio", { name: "3e" }).check();
  await page.getByRole("checkbox", { name: "Edges" }).check();
  await page.getByRole("checkbox", { name: "Cinematic" }).check();
  await section(page, "Keep stock figures");
  await page.getByRole("checkbox", { name: "Unarmed" }).check();
  await section(page, "Optional rules");
  await page.getByRole("checkbox", { name: "Detailed damage" }).check();
  await page.getByLabel("Velocity cap").selectOption("on");
  await page.getByLabel("Readying", { exact: true }).selectOption("detailed");
  await section(page, "Campaign limits");
  await page.getByLabel("Max DR").fill("1");
  await page.getByLabel("Banned items").fill("Longbow\n*maul*");
  const settings = await download(page, "Download the settings");
  lay({
    "glaive.toml": settings.data,
    "wanted.toml": `edition = "3e"
      house = ["edges", "cinematic"]
      keep_stock = ["unarmed"]
      options = { detailed_damage = true, velocity_cap = true, readying = "detailed" }
      check.limits = { max_dr = 1, banned_items = ["Longbow", "*maul*"] }`,
  });
  await expectResults(page, "party", "--config", "wanted.toml");
  const { findings } = await expectResults(page, "party");
  expect(findings.map(({ check }) => check)).toEqual(
    expect.arrayContaining(["banned-item", "dr-limit"]),
  );
  await expectDownloads(page, "--config", "glaive.toml");
  await expect(page.locator(".handouts").first()).toContainText("party/cut.gcs");

  await page.getByRole("button", { name: "Reset these rules" }).click();
  await page.getByRole("button", { name: "Undo the reset" }).click();
  await expect(page.getByLabel("Banned items")).toHaveValue("Longbow\n*maul*");
  await page.getByRole("button", { name: "Reset these rules" }).click();
  await expect(page.getByRole("button", { name: "Forget them all" })).toBeHidden();
  await expect(page.getByRole("checkbox", { name: "Edges" })).not.toBeChecked();
  lay({ "glaive (1).toml": settings.data });
  await dragIn(page, here("glaive (1).toml"));
  await expect(page.getByRole("checkbox", { name: "Edges" })).toBeChecked();
  await page.reload();
  await expect(page.getByLabel("Banned items")).toHaveValue("Longbow\n*maul*");
});

test("a chosen folder brings its glaive.toml and mappings, and comments survive", async ({
  page,
}) => {
  lay({ ...PARTY, "party/glaive.toml": HAND_WRITTEN, "party/maps/ours.toml": MAPPINGS });
  await openPart(page);
  await page.getByLabel("Choose a folder").setInputFiles(here("party"));
  const { findings } = await expectResults(page, "party");
  expect(findings.filter(({ check }) => check === "banned-item")).toHaveLength(1);
  await expect(page.getByRole("radio", { name: "3e" })).toBeChecked();
  await expectDownloads(page, "--config", "party/glaive.toml");
  expect((await download(page, "Download the settings")).data.toString()).toBe(HAND_WRITTEN);

  await page.reload();
  await page.getByRole("checkbox", { name: "Edges" }).check();
  await section(page, "Optional rules");
  await page.getByRole("checkbox", { name: "Drag" }).uncheck();
  const edited = (await download(page, "Download the settings")).data.toString();
  expect(edited.split("\r\n").filter(Boolean).sort()).toEqual(
    HAND_WRITTEN.slice(1)
      .replace("drag = true", 'house = ["edges"]')
      .split("\r\n")
      .filter(Boolean)
      .sort(),
  );
});

test("a loose glaive.toml waits for its mappings, and a bad one changes nothing", async ({
  page,
}) => {
  lay({ "glaive.toml": HAND_WRITTEN, "ours.toml": MAPPINGS, "bad.toml": "edition = 3e" });
  await sampleParty(page);
  await dragIn(page, here("glaive.toml"));
  await expect(page.getByRole("alert")).toContainText("line 3: there is no mapping file");
  await expect(page.getByRole("radio", { name: "4e" })).toBeChecked();
  await dragIn(page, here("ours.toml"));
  await expect(page.getByRole("radio", { name: "3e" })).toBeChecked();
  await expect(page.getByText("inferred-profile")).toBeHidden();

  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("inferred-profile")).toBeVisible();
  await dragIn(page, here("bad.toml"));
  const { stderr } = cli("show", fixture("party/sir-charge.gcs"), "--config", "bad.toml");
  await expect(page.getByRole("alert")).toHaveText(stderr.replace("error: ", ""));
  await expect(page.locator(".finding")).toHaveCount(3);
});

test("a folder's settings, downloaded and dropped back, mean what they did", async ({ page }) => {
  lay({ ...PARTY, "party/glaive.toml": HAND_WRITTEN, "party/maps/ours.toml": MAPPINGS });
  await dragIn(page, here("party"));
  await expectResults(page, "party");
  const { path } = await download(page, "Download the settings");
  await page.getByRole("radio", { name: "4e" }).check();
  await dragIn(page, path);
  await expect(page.getByRole("radio", { name: "3e" })).toBeChecked();
  await expectResults(page, "party");
});

test("each sheet takes its nearest glaive.toml, as on the command line", async ({ page }) => {
  lay({
    ...PARTY,
    "party/foes/glaive.toml": 'edition = "3e"\nmappings = ["../ours.toml"]',
    "party/foes/archer.gcs": WREN,
    "party/ours.toml": MAPPINGS,
  });
  await dragIn(page, here("party"));
  await expectResults(page, "party");
  await expect(page.getByRole("radio", { name: "4e" })).toBeChecked();

  await page.getByRole("checkbox", { name: "Edges" }).check();
  lay({ "glaive.toml": (await download(page, "Download the settings")).data });
  await expectResults(page, "party");
  expect(await expectKit(page, "party")).toHaveProperty(["Group 2/Rules.html"]);

  lay({ "party/glaive.toml": "check.limits.max_dr = 1" });
  await dragIn(page, here("party"));
  await expectResults(page, "party");
  await page.getByRole("button", { name: "Use my rules there too" }).click();
  await expectResults(page, "party", "--config", "party/glaive.toml");
});

test("templates and libraries are converted, and go into the kit if they are ticked", async ({
  page,
}) => {
  const { version, equipment } = JSON.parse(CHARGE.toString());
  const shop = JSON.stringify({ version, rows: equipment });
  const template = JSON.stringify({ version, id: "BAAAAAAAAAAAAAAAA", equipment });
  lay({ "Épées.eqp": shop, "party/wren.gcs": WREN, "party/Villain.gct": template });
  await dragIn(page, here("Épées.eqp"));
  const library = await download(page, "Download the converted files");
  expect(library.data).toEqual(written(library.name, "annotate", "Épées.eqp", "--live"));

  await dragIn(page, here("party"));
  await page.getByRole("radio", { name: "3e" }).check();
  const [rules, gear] = [
    ["--edition", "3e"],
    ["--gear", "Épées.eqp"],
  ];
  await expect(page.getByRole("checkbox", { name: "Villain" })).not.toBeChecked();
  await expectKit(page, "party", ...rules, ...gear);
  await page.getByRole("checkbox", { name: "Villain" }).check();
  const kit = await expectKit(page, "party", ...rules, ...gear, "--gear", "party/Villain.gct");
  const both = unzipped((await download(page, "Download the converted files")).data);
  expect(Object.keys(both)).toEqual(["Épées.eqp", "party/Villain.gct"]);
  for (const [name, data] of Object.entries(both)) {
    expect(data).toEqual(written(`out-${basename(name)}`, "annotate", name, "--live", ...rules));
  }

  const gcs = process.env.GCS_BIN;
  if (!gcs) return;
  const forGcs = Object.entries(kit).filter(([name]) => /\.(gcs|gct|eqp)$/.test(name));
  lay(Object.fromEntries(forGcs.map(([name, data]) => [`gcs/${name}`, data])));
  const said = execFileSync(gcs, ["--settings", here("gcs.json"), "--convert", here("gcs")], {
    env: { ...process.env, HOME: here(".") },
  });
  expect(said.toString()).toContain("Processed 3 files");
});

test("characters can be ranked by their change, and namesakes are numbered", async ({ page }) => {
  lay({ "party/a.gcs": WREN, "party/b.gcs": HROLDA, "party/c.gcs": WREN });
  await dragIn(page, here("party"));
  const names = page.locator(".member summary b");
  await expect(names).toHaveText(["Wren Fletcher", "Hrolda the Tall", "Wren Fletcher #2"]);
  await page.getByLabel("Order by").selectOption("greatest gain");
  // Her maul goes from 5d+9, which averages 26.5, to 8d, which averages 28.
  await expect(page.locator(".member summary").first()).toContainText(/Hrolda.*\+1\.5 damage/);
  await page.getByLabel("Order by").selectOption("greatest loss");
  await expect(names.last()).toHaveText("Hrolda the Tall");
});

test("a sheet that keeps to its own rules is named, and can be given the defaults", async ({
  page,
}) => {
  const sheet = fixture("party/wren-fletcher.gcs");
  await openPart(page);
  await drop(page, "wren.gcs", written("wren.gcs", "annotate", sheet, "--live", "--edition=3e"));
  await expect(page.getByText("wren.gcs: GLAIVE (3e)")).toBeVisible();
  await page.getByRole("button", { name: "Use GLAIVE's defaults for them" }).click();
  await expect(page.locator(".read-out")).toContainText("Under GLAIVE (4e)");
  await expect(page.getByText("the rules that they carry")).toBeHidden();
});

test("the samples make way for the GM's own party", async ({ page }) => {
  lay({ "pc.gcs": WREN });
  await sampleParty(page);
  await dragIn(page, here("pc.gcs"));
  await expect(page.locator(".member summary small")).toHaveText(["pc.gcs"]);
});

test("what became of dropped settings is in sight, and says what was replaced", async ({
  page,
}) => {
  lay({ "bad.toml": "edition = 3e", "good.toml": 'edition = "3e"' });
  await sampleParty(page);
  await page.getByRole("checkbox", { name: "Edges" }).check();
  await page.locator("footer").scrollIntoViewIfNeeded();
  await dragIn(page, here("bad.toml"));
  await expect(page.getByRole("alert")).toBeInViewport();
  await page.locator("footer").scrollIntoViewIfNeeded();
  await dragIn(page, here("good.toml"));
  await expect(page.getByText("They replace your earlier rules")).toBeInViewport();
});

test("a folder of damaged sheets does not pass with no errors", async ({ page }) => {
  lay({ "party/cut.gcs": CHARGE.subarray(0, 900) });
  await dragIn(page, here("party"));
  await expect(page.getByRole("alert")).toContainText("party/cut.gcs");
  await expect(page.locator(".panel p")).toHaveText([/^No sheet could/, /^No sheet could/]);
});

test("a finding leads to the guess, and goes when that is settled", async ({ page }) => {
  await sampleParty(page);
  await page.locator(".finding", { hasText: "Katzbalger" }).getByRole("button").click();
  await page.getByRole("button", { name: "That's right" }).click();
  await openPart(page);
  await expect(page.locator(".finding", { hasText: "Katzbalger" })).toHaveText([/own-correction/]);
});

test("namesakes are all kept, and a file that ends Python costs only itself", async ({ page }) => {
  // Pyodide logs its own end.
  page.removeAllListeners("console");
  lay({ "a/pc.gcs": WREN, "b/pc.gcs": CHARGE, "deep.gcs": "[".repeat(200_000), "art/a.png": "" });
  await openPart(page);
  await dragIn(page, ...["a/pc.gcs", "deep.gcs", "b/pc.gcs", "art"].map(here));
  await expect(page.locator(".member summary small")).toHaveText(["pc.gcs", /^pc \(\d\)\.gcs$/]);
  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText([
    /^art: /,
    /^deep\.gcs: .*too deeply nested/,
  ]);
  await page.getByRole("button", { name: "Close all" }).click();
  await pick(page, here("a/pc.gcs"), here("b/pc.gcs"));
  await expect(page.locator(".member summary small")).toHaveText(["pc.gcs", "pc (2).gcs"]);
});

test("a large roster shows progress, and tells what was begun under earlier rules", async ({
  page,
}) => {
  const names = Array.from({ length: 90 }, (_, number) => `party/${number}.gcs`);
  const falki = CHARGE.toString().replace("Sir Charge", "Charge O'Fálki");
  lay(Object.fromEntries(names.map((name) => [name, name.includes("/7.") ? falki : WREN])));
  await dragIn(page, here("party"));
  await expect(page.getByRole("progressbar", { name: "Comparing" })).toHaveAttribute("max", "90");
  await page.getByRole("radio", { name: "3e" }).check();
  const { summary } = record("compare", "party", "--edition", "3e");
  await expect(page.locator(".read-out :is(p, li)")).toHaveText(summary);
  await expect(page.locator(".member")).toHaveCount(20);
  for (const sought of ["falki", "O’Fálki charge"]) {
    await page.getByLabel("Search the characters").fill(sought);
    await expect(page.locator(".member")).toHaveText([/party\/7\.gcs/]);
  }

  await page.getByRole("button", { name: "Download the kit" }).click();
  await page.getByRole("radio", { name: "4e" }).check();
  const writing = page.getByRole("progressbar", { name: "the kit, with your earlier rules" });
  const saved = page.waitForEvent("download");
  for (const part of ["Workshop", "For the GM"]) {
    await page.getByRole("link", { name: part, exact: true }).click();
    await expect(writing).toBeVisible();
  }
  expect((await saved).suggestedFilename()).toBe("kit (earlier rules).zip");
  await expect(page.getByText("was made with your earlier rules")).toBeVisible();
});

test("rules can be seen against the defaults, and a bad value is refused in place", async ({
  page,
}) => {
  await sampleParty(page);
  await page.getByRole("checkbox", { name: "Edges" }).check();
  await page.getByLabel("Against").selectOption("GLAIVE's defaults");
  const sheets = ["hrolda-the-tall", "sir-charge", "wren-fletcher"].map((name) =>
    fixture(`party/${name}.gcs`),
  );
  const { summary } = record("compare", ...sheets, "--what-if", "edges");
  await expect(page.locator(".read-out :is(p, li)")).toHaveText(summary);

  await section(page, "Optional rules");
  await page.getByLabel("Most hands").fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("should be from 1 to 100");
  await expect(page.getByLabel("Most hands")).toHaveValue("4");

  await section(page, "Campaign limits");
  await page.getByLabel("Max DR").fill("lots");
  await page.keyboard.press("Enter");
  await expect(page.locator('[data-setting="check.limits.max_dr"]')).toContainText(/like \d+$/);

  await section(page, "Checks");
  await page.getByLabel("Ignore").fill("slow");
  await page.keyboard.press("Tab");
  await expect(page.locator('[data-setting="check.ignore"]')).toContainText('no check "slow"');
  await expect(page.locator(".finding")).toHaveCount(3);
  await page.getByLabel("Ignore").fill("slow-readying");
  await page.keyboard.press("Tab");
  await expect(page.locator(".finding")).toHaveCount(2);
});

test("every option has its help, and a new one in the schema appears by itself", async ({
  page,
}) => {
  const hashOf = (html: string) =>
    createHash("sha256")
      .update(html.match(/<script>(.*?)<\/script>/s)?.[1] ?? "")
      .digest("base64");
  const built = readFileSync(PAGE, "utf8");
  const option = 'moon_phase:{type:"boolean",default:false,description:"Werewolves hit harder."},';
  const changed = built.replace("sheet_height:{", `${option}$&`);
  lay({ "glaive.html": changed.replace(hashOf(built), hashOf(changed)) });
  await page.goto(`${pathToFileURL(here("glaive.html"))}#gm`);

  await section(page, "Optional rules");
  for (const [key, { description }] of Object.entries(schema.$defs.Options.properties)) {
    const control = page.locator(`[data-setting="options.${key}"] :is(input, select)`);
    await expect(control).toHaveAccessibleDescription(description);
  }
  await section(page, "Keep stock figures");
  for (const control of await page.locator(".rules fieldset [type=checkbox]").all()) {
    await expect(control).toHaveAccessibleDescription(/\w/);
  }
  const moon = page.getByRole("checkbox", { name: "Moon phase" });
  await expect(moon).toHaveAccessibleDescription("Werewolves hit harder.");
  await moon.click();
  // The package inside has not heard of it, and so shows what the control wrote.
  await expect(page.getByRole("alert")).toContainText("unknown key moon_phase in [options]");
});

test("the keyboard alone changes a rule and downloads the kit", async ({ page }) => {
  async function press(name: string, role: "link" | "button" | "checkbox", key: string) {
    const focused = page.getByRole(role, { name }).and(page.locator(":focus"));
    for (let tabs = 0; tabs < 60 && !(await focused.count()); tabs++)
      await page.keyboard.press("Tab");
    await page.keyboard.press(key);
  }
  await press("For the GM", "link", "Enter");
  await press("Try a sample party", "button", "Enter");
  await press("Edges", "checkbox", "Space");
  await expect(page.locator(".read-out")).toContainText("4e + edges");
  await expect(page.getByRole("checkbox", { name: "Edges" })).toBeFocused();
  const saved = page.waitForEvent("download");
  await press("Download the kit", "button", "Enter");
  expect((await saved).suggestedFilename()).toBe("kit.zip");
});

test("it passes axe on a desk and a phone, in light and dark", async ({ page }) => {
  await openPart(page);
  await expectAccessible(page);
  lay({ ...PARTY, "party/glaive.toml": "check.limits.max_dr = 1", "party/foes/glaive.toml": "" });
  await dragIn(page, here("party"));
  await expect(page.getByText("keep to settings of their own")).toBeVisible();
  await expect(page.locator(".finding").first()).toBeVisible();
  const closed = page.locator(":is(.member, .rules details):not([open]) > summary");
  while (await closed.count()) await closed.first().click();
  await expect(page.getByRole("row", { name: "Giant's Maul * 5d+9 8d +1.5" })).toBeVisible();
  await download(page, "Download the kit");
  for (const width of [1280, 360]) {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      await expectAccessible(page);
    }
  }
});
