/** The files that a GM can download. */

import { signal } from "@preact/signals";
import { unzipSync, type Zippable, zipSync } from "fflate";
import { type Bytes, engine, type NamedFile, Refusal, type Result } from "../engine/client";
import { roster, type Watch } from "../engine/roster";
import { SAMPLE } from "../engine/sample";
import { gear } from "../state/campaign";
import { rules, settingsFile } from "../state/settings";
import { baseName, markSaved, rulesFor, sheets } from "../state/sheets";
import { Download } from "./download";
import { campaignRules } from "./settings";

/** Without this, `unzip` garbles the accents in a name. */
const MADE_ON_UNIX = { os: 3, attrs: 0o100644 << 16 };

/** The GM's choice, for each file that has had one. */
export const shared = signal<ReadonlyMap<string, boolean>>(new Map());

/** One that merely lay in a folder may be a secret. */
export function isInKit({ name }: NamedFile) {
  return shared.value.get(name) ?? !name.includes("/");
}

export const KIT = new Download(
  "the kit",
  () => [campaignRules.value, sheets.value, gear.value, shared.value],
  async (watch) => {
    const party = sheets.value;
    const options = { ...campaignRules.value, gear: gear.value.filter(isInKit) };
    const kit = await roster.kit(party, options, watch);
    watch.unwanted?.throwIfAborted();
    markSaved(party);
    return named("kit.zip", kit);
  },
);

export const ARMORY = new Download(
  "the armory",
  () => [campaignRules.value, sheets.value],
  async (watch) =>
    named("armory.html", await roster.report(sheets.value, campaignRules.value, watch)),
);

/** It names no character, so any kit under these rules has the same one. */
export const HANDOUT = underRules("the handout", async () => {
  const { value } = await roster.kit([SAMPLE], rules.value, { progress() {} });
  const data = unzipSync(value)["Everyone/Rules.html"] as Bytes;
  return { value: { name: "Rules.html", data }, warnings: [] };
});

export const LIBRARIES = Object.entries({ GCS: "eqp", GCA: "gdf" }).map(([program, format]) =>
  underRules(`the library for ${program}`, async () =>
    named(`GLAIVE.${format}`, await engine.library({ ...rules.value, format })),
  ),
);

export const SETTINGS = underRules("the settings", async () => ({
  value: settingsFile.value,
  warnings: [],
}));

export const CONVERTED = new Download(
  "the converted files",
  () => [campaignRules.value, gear.value],
  convertGear,
);

/** One file by itself, or a zip with each at its own path. One that fails is a warning. */
async function convertGear({ progress, unwanted }: Watch) {
  const given = gear.value.map((file) => ({ file, options: { ...rulesFor(file), live: true } }));
  const zipped: Zippable = {};
  const warnings: string[] = [];
  for (const [done, { file, options }] of given.entries()) {
    unwanted?.throwIfAborted();
    progress(done, given.length);
    try {
      const converted = await engine.annotate(file, options);
      if (given.length === 1) return named(`GLAIVE ${baseName(file.name)}`, converted);
      zipped[file.name] = converted.value;
      warnings.push(...converted.warnings);
    } catch (error) {
      const allFailed = done === given.length - 1 && !Object.keys(zipped).length;
      if (allFailed || !(error instanceof Refusal)) throw error;
      warnings.push(`Left out: ${error.message}`);
    }
  }
  const value = zipSync(zipped, { ...MADE_ON_UNIX, level: 1 }) as Bytes;
  return named("GLAIVE libraries.zip", { value, warnings });
}

function underRules(what: string, make: () => Promise<Result<NamedFile>>) {
  return new Download(what, () => [rules.value], make);
}

function named(name: string, { value, warnings }: Result<Bytes>): Result<NamedFile> {
  return { value: { name, data: value }, warnings };
}
