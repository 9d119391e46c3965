import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { cli, download, expectAccessible, fixture, pick, test } from "./support";

const KNIGHT = fixture("party/sir-charge.gcs");

function json(...words: string[]) {
  return JSON.parse(cli(...words, "--format=json", "--explain").stdout);
}

async function open(page: Page, bench: string) {
  await page.getByRole("button", { name: bench, exact: true }).click();
}

function slider(page: Page, name: string) {
  return page.getByRole("slider", { name });
}

async function type(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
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
  await expect(page.getByRole("alert")).toContainText("length: ");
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
  await page.getByText("Name and more settings").click();
  await page.getByLabel("Less weight").fill("2");
  const words =
    "forge melee --like=Broadsword --skill=20 --enhance=less-weight=2 --quality=very-fine --material=steel --st=10".split(
      " ",
    );
  await expect(page.getByText(`Roll: ${json(...words).roll}, from skill 20`)).toBeVisible();
  await expect(page.getByRole("heading", { name: "Broadsword: very fine steel" })).toBeVisible();
  await expectLibrary(page, "GCS", ...words);
});

test("the odds of a blow, and the best weapon", async ({ page }) => {
  await open(page, "Odds of a blow");
  await type(page, "Damage", "1d cr");
  await slider(page, "Target's DR").press("ArrowRight");
  await expect(page.getByText("Chance to penetrate: 50%")).toBeVisible();

  await pick(page, KNIGHT, fixture("party/wren-fletcher.gcs"));
  await page.getByLabel("Weapon", { exact: true }).selectOption("Large Knife");
  await page.getByLabel("Target", { exact: true }).selectOption("wren-fletcher.gcs");
  await page.getByLabel("Location").selectOption("skull");
  const { words } = json(
    "hit",
    KNIGHT,
    "--weapon=Large Knife",
    "--location=skull",
    "--target",
    fixture("party/wren-fletcher.gcs"),
  );
  await expect(page.locator(".printed h3 + .notes li")).toHaveText(words.lines);

  await page.getByText("Count misses too").click();
  await type(page, "Edge", "5");
  await expect(page.locator(".printed h3")).toContainText("(+70%)");

  await open(page, "Best weapon");
  const [{ kinds }] = JSON.parse(cli("fit", KNIGHT, "--format=json").stdout).sheets;
  const [best] = kinds[0].best;
  await expect(page.locator("tbody tr").first()).toContainText(best.damage);
  await page.getByRole("button", { name: "Try", exact: true }).first().click();
  await expect(page.locator(".facts")).toContainText(`${best.weight_lb} lb, ${best.length_ft} ft`);
  await expect(page.locator("[data-figure=Damage]").first()).toContainText(best.damage);
});

test("every bench passes axe, on a desk in light and on a phone in dark", async ({ page }) => {
  await page.getByRole("button", { name: "Try a sample" }).click();
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 375],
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
      for (const more of await page.locator(".bench > .card summary").all()) await more.click();
      await expectAccessible(page);
    }
  }
});
