/** Sorts what the user gives into sheets and settings, and keeps what there is to say of that. */

import { batch, signal } from "@preact/signals";
import schema from "../../../docs/glaive.schema.json";
import { engine, type NamedFile, Refusal } from "../engine/client";
import { roster } from "../engine/roster";
import type { Arrival } from "./arrivals";
import { type Folder, folders, gear, isGear } from "./campaign";
import { replaceSettings, settingsFiles, tableOf } from "./settings";
import { addSheets, baseName, rootOf, sheets } from "./sheets";
import { settled } from "./turns";

export interface Outcome {
  /** The sheets, folders and libraries that were opened. */
  opened?: string[];
  /** Files that could not be opened, and folders with no sheet. Jobs judge those in a folder. */
  problems: string[];
  /** What was thrown, such as the refusal of a glaive.toml. */
  error?: unknown;
  /** The files that the refused glaive.toml names and did not come with. */
  missing?: string[];
  /** The settings that were taken, and those that they replaced. */
  taken?: { files: NamedFile[]; before: NamedFile[] };
  /** Each loose glaive.toml but the one that was taken. */
  unused?: string[];
}

export const outcome = signal<Outcome>({ problems: [] });
export const opening = signal(0);

/** A glaive.toml that waits for the files that it names, and those that have come. */
let waiting: NamedFile[] | undefined;

/** All that is dropped or picked arrives here. */
export async function openFiles(arriving: Promise<Arrival[]>) {
  const told: Outcome = { problems: [] };
  opening.value++;
  try {
    const arrivals = await arriving;
    const used = await takeSettings(arrivals, told);
    const rest = arrivals.filter((each) => !used.has(each));
    const given = await readable(await read(await sheetsAmong(rest, used, told), told), told);
    const libraries = await read(rest.filter(isGear), told);
    const nested = await foldersAmong(arrivals, used, told);
    const roots = new Set(arrivals.map(rootOf));
    const stays = (name: string) => !roots.has(rootOf({ name }));
    batch(() => {
      addSheets(given);
      gear.value = [...gear.value.filter(({ name }) => stays(name)), ...libraries];
      folders.value = [...folders.value.filter(({ path }) => stays(path)), ...nested];
    });
    const open = new Set([...sheets.value, ...libraries]);
    const opened = [...given, ...libraries].filter((each) => open.has(each)).map(rootOf);
    // A lone file shows for itself that it has opened.
    if (roots.size > 1) told.opened = [...new Set(opened)];
    if (libraries.length || given.some(({ name }) => name.includes("/"))) location.hash = "gm";
  } catch (error) {
    told.error = error;
  }
  outcome.value = told;
  opening.value--;
}

/** A loose file is always tried. In a folder Python chooses, by name, so only sheets are read. */
async function sheetsAmong(arrivals: Arrival[], used: Set<Arrival>, told: Outcome) {
  if (!arrivals.length && !used.size) told.problems.push("That folder is empty.");
  const others = arrivals.filter((each) => !isGear(each));
  if (!arrivals.some(({ name }) => name.includes("/"))) return others;
  const byName = new Map(others.map((each) => [each.name, each]));
  const found = await roster.find(
    arrivals.map(({ name, file }) => ({ name, data: new Uint8Array(file?.size === 0 ? 0 : 1) })),
  );
  const empty = new Set(arrivals.map(rootOf));
  for (const name of found) empty.delete(rootOf({ name }));
  for (const each of arrivals.filter(isGear)) empty.delete(rootOf(each));
  told.problems.push(...[...empty].map((name) => `${name}: this folder holds no sheet`));
  const among = new Set(found.flatMap((name) => byName.get(name) ?? []));
  // A folder that could not be listed may hold sheets.
  return [...among, ...others.filter((each) => !each.file && !among.has(each))];
}

/** Without the loose files that are not sheets, so that none of those displaces one that is. */
async function readable(files: NamedFile[], told: Outcome) {
  const sound: NamedFile[] = [];
  for (const file of files) {
    try {
      if (!file.name.includes("/")) await engine.show(file, { default_rules: true });
      sound.push(file);
    } catch (error) {
      const why = error instanceof Refusal ? error.message : String(error);
      told.problems.push(why.startsWith(file.name) ? why : `${file.name}: ${why}`);
    }
  }
  return sound;
}

async function read(arrivals: Arrival[], told: Outcome) {
  const files: NamedFile[] = [];
  // All at once, as the browser takes far longer to hand a file over than to read it.
  const contents = await Promise.all(
    arrivals.map(({ file }) => file?.arrayBuffer().catch(() => undefined)),
  );
  for (const [index, { name }] of arrivals.entries()) {
    const data = contents[index];
    if (data) files.push({ name, data: new Uint8Array(data) });
    else told.problems.push(`${name}: the browser could not open this; try choosing it instead`);
  }
  return files;
}

/** Python reports a mistake in one of these with the sheets that it governs. */
async function foldersAmong(arrivals: Arrival[], used: Set<Arrival>, told: Outcome) {
  const found: Folder[] = [];
  const tomls = arrivals.filter(
    (each) => each.name.endsWith(`/${schema.title}`) && !used.has(each),
  );
  for (const toml of await read(tomls, told)) {
    const names = namedBy(toml);
    const named = arrivals.filter(({ name }) => names.includes(name));
    const config = [toml, ...(await read(named, told))];
    found.push({ path: toml.name.slice(0, -schema.title.length), rules: { config } });
  }
  return found;
}

/** Returns the arrivals that are settings, whether or not Python accepts them. */
async function takeSettings(arrivals: Arrival[], told: Outcome) {
  await settled();
  const before = settingsFiles.value;
  const [old, ...kept] = waiting ?? before;
  const loose = arrivals.filter(({ name }) => /^[^/]*\.toml$/i.test(name));
  const known = namedBy(old).map(baseName);
  // A folder's own are the user's only if they stand over all that came.
  const [root, ...otherRoots] = new Set(arrivals.map(rootOf));
  const campaigns = arrivals.filter(
    ({ name }) => name === `${root}/${schema.title}` && !otherRoots.length,
  );
  // A browser saves a second download as "glaive (1).toml", and a GM may choose any name.
  const chosen =
    loose.find(({ name }) => /^glaive[ (\d)-]*\.toml$/.test(name)) ??
    campaigns[0] ??
    (await notNamed(
      loose.filter(({ name }) => !known.includes(name)),
      told,
    ));
  const used = new Set([...loose, ...campaigns]);
  const [config] = chosen ? await read([placed(chosen, arrivals)], told) : [old];
  if (!config) return used;

  const files = [config];
  const fresh = chosen ? [chosen] : [];
  const missing: string[] = [];
  for (const name of namedBy(config)) {
    const arrival =
      arrivals.find((each) => each.name === name) ??
      arrivals.find((each) => each.name === baseName(name));
    const [file = kept.find((each) => each.name === name)] = await read(
      arrival ? [arrival] : [],
      told,
    );
    if (arrival) fresh.push(arrival);
    if (file) files.push({ ...file, name });
    else missing.push(name);
  }
  const unused = [...used].filter((each) => !fresh.includes(each));
  told.unused = unused.map(({ name }) => name);
  if (!fresh.length) return used;
  try {
    await replaceSettings(files);
    waiting = undefined;
    told.taken = { files, before };
  } catch (error) {
    waiting = missing.length ? files : undefined;
    told.error = error;
  }
  told.missing = missing;
  return new Set([...used, ...fresh]);
}

/** A loose file that succeeds an open folder's own goes where that was, so its paths still hold. */
function placed(config: Arrival, arrivals: Arrival[]): Arrival {
  const [own] = settingsFiles.value;
  const open = own && sheets.value.some((sheet) => rootOf(sheet) === rootOf(own));
  const loose = !arrivals.some(({ name }) => name.includes("/"));
  return open && loose ? { ...config, name: beside(own.name, config.name) } : config;
}

/** The first of these that no other names, as that would make it a mapping file. */
async function notNamed(tomls: Arrival[], told: Outcome) {
  const named = (await read(tomls, told)).flatMap(namedBy).map(baseName);
  return tomls.find(({ name }) => !named.includes(name));
}

/** The paths of a glaive.toml's mapping files and baseline. Python reports one that is not TOML. */
function namedBy(config: NamedFile | undefined): string[] {
  if (!config) return [];
  try {
    const { mappings = [], check } = tableOf(config);
    const names = [mappings, Object(check).baseline ?? []].flat();
    return [...new Set(names.map((name) => beside(config.name, String(name).trim())))];
  } catch {
    return [];
  }
}

function beside(file: string, path: string) {
  const parts = /^[/\\]/.test(path) ? [""] : file.split("/").slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
