/** The designs that the user has collected, each as it was made, for the hands that it was made for. */

import { engine } from "../engine/client";
import { useDownload } from "../widgets/useDownload";
import type { Recipe } from "./drafts";
import { hands } from "./state";
import { stored } from "./stored";
import type { Done } from "./useAction";

export const PROGRAMS = [
  { program: "GCS", extension: "eqp" },
  { program: "GCA", extension: "gdf" },
] as const;

/** The text of each file. Both are empty until something is added. */
type Texts = Record<"eqp" | "gdf", string>;
const EMPTY: Texts = { eqp: "", gdf: "" };
const library = stored("library", EMPTY, isSound, { shared: true });

function isSound(value: unknown) {
  const { eqp, gdf } = Object(value);
  return typeof eqp === "string" && typeof gdf === "string" && !!namesIn(eqp);
}

function namesIn(eqp: string): string[] {
  return eqp ? JSON.parse(eqp).rows.map((row: { description: string }) => row.description) : [];
}

function fileOf(extension: keyof Texts) {
  const data = new TextEncoder().encode(library.value[extension]);
  return { name: `GLAIVE designs.${extension}`, data };
}

export async function collect({ job, kind, settings }: Recipe): Promise<Done> {
  const options = { ...settings, ...hands.value };
  const texts = { ...EMPTY };
  for (const { extension } of PROGRAMS) {
    const { value } = await engine.keep(job, kind, { ...options, library: fileOf(extension) });
    texts[extension] = new TextDecoder("utf-8", { ignoreBOM: true }).decode(value);
  }
  const before = namesIn(library.value.eqp);
  const added = namesIn(texts.eqp).filter((name) => !before.includes(name));
  if (texts.eqp === library.value.eqp) return told("Your library already has this.");
  if (!added.length && !confirm(`Replace the ${settings.name} that is in your library?`)) {
    return told("Your library is unchanged. Give this one another name to have both.");
  }
  library.value = texts;
  return told(`Your library, below, now has ${added.join(", ") || settings.name}.`);
}

function told(said: string) {
  return { said, warnings: [] };
}

export function Library() {
  const { download, outcome } = useDownload(() => [library.value.eqp]);
  const names = namesIn(library.value.eqp);
  if (!names.length) return null;

  function save(extension: keyof Texts) {
    const { name, data } = fileOf(extension);
    download(name, async () => ({ value: data, warnings: [] }));
  }

  function empty() {
    if (!confirm("Take every design out of your library?")) return;
    library.value = EMPTY;
    document.querySelector<HTMLElement>(".benches [aria-pressed=true]")?.focus();
  }

  return (
    <section class="card stack library">
      <h3>Your library</h3>
      <p>{names.join(" · ")}</p>
      <div class="row">
        {PROGRAMS.map(({ program, extension }) => (
          <button key={program} type="button" onClick={() => save(extension)}>
            Download library for {program}
          </button>
        ))}
        <button type="button" onClick={empty}>
          Empty it
        </button>
      </div>
      <small>
        Each item is worked out for the hands and the rules that it was added under. In GCS, open
        the file and drag an item onto your sheet. In GCA, add the file to your library's books.
      </small>
      {outcome}
    </section>
  );
}
