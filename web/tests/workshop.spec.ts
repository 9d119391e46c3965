import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { cli, download, drop, expectAccessible, fixture, pick, test, written } from "./support";

const KNIGHT = fixture("party/sir-charge.gcs");
const WREN = fixture("party/wren-fletcher.gcs");

function json(...words: string[]) {
  return JSON.parse(cli(...words, "--format=json", "--explain").stdout);
}

function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

async function open(page: Page, bench: string) {
  await button(page, bench).click();
}

function slider(page: Page, name: string) {
  return page.getByRole("slider", { name });
}

async function type(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

async function add(page: Page, list: string, choice: string) {
  await page.getByRole("combobox", { name: list }).selectOption({ label: choice });
  await button(page, `Add to ${list}`).click();
}

async function tabTo(page: Page, control: Locator, ...keys: string[]) {
  await expect(control).toBeVisible();
  for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); ) {
    expect(presses++).toBeLessThan(200);
    await page.keyboard.press("Tab");
  }
  for (const key of keys) await page.keyboard.press(key);
}

/** The file, once the real GCS has loaded and saved it. */
function resaved(path: string) {
  const words = ["--settings", test.info().outputPath("settings.json"), "--convert", path];
  expect(spawnSync(String(process.env.GCS_BIN), words).status).toBe(0);
  return readFileSync(path);
}

/** The download is the library that these words make on the command line. */
async function expectLibrary(page: Page, program: "GCS" | "GCA", ...words: string[]) {
  const { name, data } = await download(page, `Download for ${program}`);
  cli(...words, "--library", name);
  expect(data.toString()).toEqual(readFileSync(test.info().outputPath(name), "utf8"));
}

test.beforeEach(({ page }) => page.getByRole("link", { name: "Workshop" }).click());

test("sliders change a weapon, which downloads as the command line's", async ({ page }) => {
  const damage = page.locator("[data-figure=Damage]").first();
  await page.getByLabel("with ST").fill("12");
  await expect(damage).toHaveText("Damage 1d+2 cut");
  await expect(page.locator(".price")).toHaveText("Estimated price: $520");

  await pick(page, KNIGHT);
  await slider(page, "Weight").focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowRight");
  await slider(page, "Length").press("ArrowRight");
  await slider(page, "Balance").press("ArrowRight");
  const words = [
    "design",
    "weapon",
    "--weight=5",
    "--length=3.25",
    "--balance=semi",
    "--for",
    KNIGHT,
  ];
  const design = json(...words);
  await expect(page.locator(".facts")).toHaveText(design.words.measures);
  await expect(damage).toContainText(design.modes[0].words.damage);
  await expect(page.getByRole("img", { name: /carried at 5 lb/ }).first()).toBeVisible();
  await expectLibrary(page, "GCS", ...words);
  await expectLibrary(page, "GCA", ...words);

  await type(page, "Length, typed", "long");
  await expect(page.getByRole("alert")).toContainText(/length/i);
  await page.getByLabel("Start from").selectOption("Axe");
  await expect(slider(page, "Weight")).toHaveAttribute("aria-valuetext", "4 lb");
  await page.getByText("Name and more settings").click();
  await type(page, "Name", "<img src=x>");
  await expect(page.getByRole("heading", { name: "<img src=x>" })).toBeVisible();
});

test("a bow, armor, a Mini weapon and a forging download as the command line's", async ({
  page,
}) => {
  await open(page, "Bow");
  await expect(slider(page, "Rated ST")).toHaveAttribute("aria-valuetext", /^\d+$/);
  await type(page, "Rated ST, typed", "9");
  await page.getByLabel("Composite").check();
  await expectLibrary(page, "GCS", "design", "bow", "--rating=9", "--composite", "--st=10");

  await open(page, "Armor");
  await type(page, "Thickness, typed", "2");
  await expect(page.locator(".protection")).toContainText("DR 8");
  await expectLibrary(
    page,
    "GCS",
    "design",
    "armor",
    "--like=Mail Shirt",
    "--thickness=2",
    "--st=10",
  );

  await open(page, "GLAIVE Mini");
  await page.getByLabel("Two handed", { exact: true }).check();
  await expectLibrary(page, "GCS", "design", "mini", "--weight=3", "--with=two-handed", "--st=10");

  await open(page, "Forge");
  await page.getByLabel("Material", { exact: true }).selectOption("steel");
  await page.getByLabel("Quality").selectOption("very-fine");
  await type(page, "Skill, typed", "20");
  await add(page, "Enhancements", "Less weight");
  await type(page, "Less weight, level", "2");
  const words =
    "forge melee --like=Broadsword --skill=20 --enhance=less-weight=2 --quality=very-fine --material=steel --st=10".split(
      " ",
    );
  await expect(page.locator(".answer")).toContainText(
    `Roll: ${json(...words).roll}, from skill 20`,
  );
  await expect(page.getByRole("heading", { name: "Broadsword: very fine steel" })).toBeVisible();
  await expectLibrary(page, "GCS", ...words);

  // The article's sword of two powers.
  await page.getByLabel("Start from").selectOption("Greatsword");
  await type(page, "Skill, typed", "42");
  await add(page, "Powers", "See Invisible");
  await add(page, "Powers", "Unkillable");
  await expect(page.locator(".answer")).toContainText("Power points: 13 spent of 13");

  await page.getByLabel("What to make").selectOption("shield");
  await expect(page.locator(".answer")).toContainText("DB 2");
});

test("a fresh start is fresh, and no setting acts out of sight", async ({ page }) => {
  const facts = page.locator(".facts");
  const more = button(page, "Name and more settings");
  await page.getByLabel("Start from").selectOption("Broadsword");
  await more.click();
  await type(page, "Scale", "2");
  await page.getByLabel("One hand", { exact: true }).check();
  await more.click();
  await expect(page.getByLabel("Scale")).toHaveValue("2");
  await expect(page.getByLabel("Missile weight")).toHaveCount(0);
  await expect(slider(page, "Weight")).toHaveAttribute("aria-valuetext", "24 lb");
  await slider(page, "Weight").press("ArrowRight");
  await expect(facts).toContainText("25 lb, 6 ft");

  await page.getByLabel("Start from").selectOption("Halberd");
  await expect(page.locator(".usage").first()).toContainText("Polearm");
  await expectLibrary(page, "GCS", "design", "weapon", "--like=Halberd", "--st=10");

  // The new length changes the weight, just as its box is about to be typed over.
  const weight = page.getByLabel("Weight, typed");
  await page.getByLabel("Length, typed").fill("3.5");
  await weight.selectText();
  await expect(facts).toContainText("4.67 lb, 3.5 ft");
  await page.keyboard.type("5");
  await expect(weight).toHaveValue("5");

  await open(page, "Bow");
  await page.getByLabel("Start from").selectOption("Crossbow");
  await expect(page.getByRole("heading", { name: "Crossbow" })).toBeVisible();
  await page.getByLabel("Start from").selectOption("");
  await expect(page.getByRole("heading", { name: "Custom crossbow" })).toBeVisible();

  await open(page, "Forge");
  await more.click();
  await type(page, "Weight", "5");
  await expect(facts).toContainText("5 lb");
  await page.getByLabel("Start from").selectOption("Dagger");
  await expect(facts).toContainText("0.25 lb");
});

test("by keyboard alone, designs go onto the sheet and one is reopened", async ({ page }) => {
  const sheet = test.info().outputPath("knight.gcs");
  copyFileSync(KNIGHT, sheet);
  await pick(page, sheet);
  async function put(name: string, words: string) {
    await tabTo(page, button(page, "Put on my sheet"), "Enter");
    await expect(button(page, `Reopen ${name}`)).toBeVisible();
    cli(...words.split(" "), "--onto", sheet);
  }
  await put("Custom weapon", "design weapon --weight=3 --length=3 --balance=balanced");

  await tabTo(page, button(page, "Layered suit"), "Enter");
  await tabTo(page, page.getByLabel("Torso", { exact: true }), "Space");
  await expect(page.locator(".answer h3").first()).toContainText("(24%)");
  await put("Layered armor", "design armor --layers=quilt,riveted-mail --location=torso");

  await tabTo(page, button(page, "Forge"), "Enter");
  await tabTo(page, slider(page, "Skill"), ...Array(6).fill("ArrowRight"));
  await tabTo(page, page.getByLabel("Quality"), "ArrowDown");
  await expect(page.getByRole("heading", { name: "Broadsword: very fine" })).toBeVisible();
  const forged = await page.locator("[data-figure=Damage] b").first().innerText();
  await put("Broadsword", "forge melee --like=Broadsword --skill=20 --quality=very-fine");

  await tabTo(page, button(page, "Reopen Custom weapon"), "Enter");
  await tabTo(page, slider(page, "Weight"), "ArrowRight");
  await tabTo(page, button(page, "Update Custom weapon"), "Enter");
  cli("design", "weapon", "--reopen=Custom weapon", "--weight=3.25", "--onto", sheet);

  await tabTo(page, page.getByRole("link", { name: "See it, and download your sheet" }), "Enter");
  const sword = page.locator(".card", { has: page.getByRole("heading", { name: /^Broadsword/ }) });
  await expect(sword.locator("[data-figure=Damage] b").first()).toHaveText(forged);
  const arriving = page.waitForEvent("download");
  await tabTo(page, button(page, "Download sheet"), "Enter");
  const saved = test.info().outputPath("downloads", "knight.gcs");
  await (await arriving).saveAs(saved);
  const expected = written("expected.gcs", "annotate", "--live", sheet);
  expect(readFileSync(saved, "utf8")).toEqual(expected.toString());

  if (!process.env.GCS_BIN) return;
  await drop(page, "again.gcs", resaved(saved));
  await page.getByRole("link", { name: "Workshop" }).click();
  await expect(page.getByLabel("In the hands of")).toHaveValue("again.gcs");
  await button(page, "Reopen Layered armor").click();
  await expect(page.getByLabel("Torso", { exact: true })).toBeChecked();
});

test("the benches and the library outlast a reload, and damage costs only itself", async ({
  page,
}) => {
  async function collect(name: string, ...words: string[]) {
    await button(page, "Add to my library").click();
    await expect(page.locator(".library")).toContainText(name);
    for (const file of ["all.eqp", "all.gdf"]) cli(...words, "--library", file);
  }
  const weapon = ["design", "weapon", "--length=3", "--balance=balanced", "--st=10"];
  await collect("Custom weapon", ...weapon, "--weight=3");
  await slider(page, "Weight").press("ArrowRight");
  await collect("weapon 2", ...weapon, "--weight=3.25");
  await open(page, "Armor");
  await page.getByLabel("Size Modifier").fill("2");
  await page.getByLabel("Start from").selectOption("Scale Armor");
  await page.getByLabel("Arm", { exact: true }).check();
  const armor = ["design", "armor", "--like=Scale Armor", "--location=arm", "--st=10", "--sm=2"];
  await collect("Scale Armor", ...armor);

  await page.evaluate(() => localStorage.setItem("glaive-gcs/workshop/design weapon", '{"form'));
  await page.reload();
  await expect(page.getByText("could not be read")).toBeVisible();
  await expect(page.locator(".protection")).toHaveText(json(...armor).words.protection);
  for (const [program, file] of Object.entries({ GCS: "all.eqp", GCA: "all.gdf" })) {
    const { data } = await download(page, `Download library for ${program}`);
    expect(data.toString()).toEqual(readFileSync(test.info().outputPath(file), "utf8"));
  }
  const { rows } = JSON.parse(readFileSync(test.info().outputPath("all.eqp"), "utf8"));
  expect(new Set(rows.map(({ id }: { id: string }) => id)).size).toBe(3);
  await open(page, "Weapon");
  await expect(slider(page, "Weight")).toHaveAttribute("aria-valuetext", "3 lb");
});

test("a design is replaced or removed only with consent, and GCS loads the library", async ({
  page,
}) => {
  async function answer(name: string, agree: boolean) {
    const asked = page.waitForEvent("dialog").then((it) => (agree ? it.accept() : it.dismiss()));
    await Promise.all([asked, button(page, name).click()]);
  }
  await pick(page, KNIGHT);
  await button(page, "Add to my library").click();
  await button(page, "Name and more settings").click();
  await type(page, "Name", "Biter");
  await button(page, "Put on my sheet").click();
  await expect(button(page, "Update Biter")).toBeVisible();
  await button(page, "Add to my library").click();
  await expect(button(page, "Remove Biter")).toBeVisible();

  await type(page, "Weight, typed", "4");
  await answer("Add to my library", false);
  await expect(page.getByText("Your library is unchanged")).toBeVisible();
  await answer("Add to my library", true);
  await expect(page.getByText("now has Biter")).toBeVisible();
  await answer("Put on my sheet", false);
  await expect(page.getByText("Your sheet is unchanged")).toBeVisible();
  await button(page, "Reopen Biter").click();
  await expect(slider(page, "Weight")).toHaveAttribute("aria-valuetext", "3 lb");
  await type(page, "Weight, typed", "5");
  await answer("Put on my sheet", true);
  await expect(page.getByText("Biter is on sir-charge.gcs")).toBeVisible();

  await open(page, "Layered suit");
  await button(page, "Add to my library").click();
  await expect(page.locator(".library")).toContainText("Quilt", { ignoreCase: true });
  await answer("Remove Custom weapon", true);
  const biter = "design weapon --weight=4 --length=3 --balance=balanced --name=Biter";
  for (const [program, file] of Object.entries({ GCA: "two.gdf", GCS: "two.eqp" })) {
    for (const words of [biter, "design armor --layers=quilt,riveted-mail"]) {
      cli(...words.split(" "), "--for", KNIGHT, "--library", file);
    }
    const { data } = await download(page, `Download library for ${program}`);
    expect(data.toString()).toEqual(readFileSync(test.info().outputPath(file), "utf8"));
  }
  await answer("Empty it", false);
  await expect(page.locator(".library")).toBeVisible();
  await answer("Empty it", true);
  await expect(page.locator(".library")).toBeHidden();

  if (!process.env.GCS_BIN) return;
  const { rows } = JSON.parse(resaved(test.info().outputPath("two.eqp")).toString());
  expect(rows).toMatchObject([{ description: "Biter", base_weight: "4 lb" }, {}, {}]);
});

test("the best weapon goes on the sheet, and a target's sheet is only the target", async ({
  page,
}) => {
  await open(page, "Odds of a blow");
  await page.getByLabel("Open a target's sheet").setInputFiles(WREN);
  await expect(page.getByLabel("In the hands of")).toHaveValue("");
  const { words } = json("hit", "2d+1 cut", "--target", WREN);
  await expect(page.locator(".printed h3 + .notes li")).toHaveText(words.lines);

  await open(page, "Best weapon");
  await page.getByLabel("In the hands of").selectOption("wren-fletcher.gcs");
  const card = page.locator(".printed", {
    has: page.getByRole("heading", { name: /^shortsword/i }),
  });
  await card.getByRole("button", { name: "Put the best on my sheet" }).click();
  await expect(page.getByRole("button", { name: /^Reopen/ })).toBeVisible();
  await card.getByRole("link", { name: "See it, and download your sheet" }).click();
  const { data } = await download(page, "Download sheet");
  copyFileSync(WREN, test.info().outputPath("wren.gcs"));
  cli("fit", "--kind=shortsword", "--onto", "wren.gcs");
  expect(data.toString()).toEqual(written("best.gcs", "annotate", "--live", "wren.gcs").toString());
});

test("the odds of a blow, and the best weapon", async ({ page }) => {
  await open(page, "Odds of a blow");
  await type(page, "Damage", "1d cr");
  await slider(page, "Target's DR").press("ArrowRight");
  await expect(page.locator(".answer")).toContainText("Chance to penetrate: 50%");

  const more = button(page, "Misses and house rules");
  await more.click();
  await type(page, "Skill", "12");
  await type(page, "Defense", "9");
  await more.click();

  await pick(page, KNIGHT);
  await page.getByLabel("Weapon", { exact: true }).selectOption("Large Knife");
  await page.getByLabel("Attack", { exact: true }).selectOption("Thrust");
  await drop(page, "wren  fletcher.gcs", readFileSync(WREN));
  await expect(page.getByLabel("Target", { exact: true })).toHaveValue("wren  fletcher.gcs");
  await page.getByLabel("Location").selectOption("vitals");
  await expect(page.getByLabel("Defense")).toHaveValue("9");
  const blow = ["--weapon=Large Knife", "--mode=Thrust", "--location=vitals", "--target", WREN];
  const { words } = json("hit", KNIGHT, ...blow, "--skill=12", "--defense=9");
  await expect(page.locator(".printed h3 + .notes li")).toHaveText(words.lines);

  await page.getByLabel("Attack", { exact: true }).selectOption("Swung");
  await more.click();
  await type(page, "Edge", "5");
  await expect(page.locator(".printed h3")).toContainText("(+70%)");

  await open(page, "Best weapon");
  await page.getByLabel("Include kinds").check();
  const [{ kinds }] = JSON.parse(cli("fit", KNIGHT, "--kind=all", "--format=json").stdout).sheets;
  const { best } = kinds.find(({ kind }: { kind: string }) => kind === "staff");
  const card = page.locator(".printed", { has: page.getByRole("heading", { name: /^staff/i }) });
  await card.getByRole("button", { name: "Try" }).first().click();
  await expect(page.getByRole("heading", { name: "Quarterstaff" })).toBeVisible();
  await expect(page.locator("[data-figure=Damage]").first()).toContainText(`${best[0].damage} cr`);

  await page.getByLabel("In the hands of").selectOption("wren  fletcher.gcs");
  await button(page, "Put on my sheet").click();
  // She has a quarterstaff already.
  await expect(page.getByText("Quarterstaff 2 is on wren fletcher.gcs")).toBeVisible();
});

test("every bench passes axe, on a desk in light and on a phone in dark", async ({ page }) => {
  await page.getByRole("button", { name: "Try a sample" }).click();
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 390],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const bench of await page.locator(".benches button").allTextContents()) {
      await open(page, bench);
      await expect(page.locator(".answer h3").first()).toBeVisible();
      await expect(page.locator(".waiting")).toHaveCount(0);
      await page.screenshot({
        path: test.info().outputPath(`${colorScheme} ${bench}.png`),
        fullPage: true,
      });
      for (const more of await page.locator(".bench [aria-expanded]").all()) {
        await more.click();
        await page.locator(".bench .fields > *").last().scrollIntoViewIfNeeded();
        await expect(page.locator(".glance li").first()).toBeInViewport();
        await page.screenshot({ path: test.info().outputPath(`${colorScheme} ${bench} more.png`) });
      }
      await expectAccessible(page);
    }
  }
});
