import { storageFault } from "../state/storage";
import { useDownload } from "../widgets/useDownload";
import { type Collected, collection, type Extension, joined, namesOf } from "./collection";

export const PROGRAMS = [
  { program: "GCS", extension: "eqp" },
  { program: "GCA", extension: "gdf" },
] as const;

export function Library() {
  const { download, outcome } = useDownload(() => [collection.value]);
  const designs = collection.value;
  if (!designs.length) return null;

  function save(extension: Extension) {
    const value = new TextEncoder().encode(joined(extension));
    download(`GLAIVE designs.${extension}`, async () => ({ value, warnings: [] }));
  }

  return (
    <section class="card stack library">
      <h3>Your library</h3>
      <div class="row">
        {designs.map((design) => {
          const name = namesOf(design).join(", ");
          return (
            <button
              key={name}
              type="button"
              aria-label={`Remove ${name}`}
              onClick={() => remove([design], name)}
            >
              {name} ×
            </button>
          );
        })}
      </div>
      <div class="row">
        {PROGRAMS.map(({ program, extension }) => (
          <button key={program} type="button" onClick={() => save(extension)}>
            Download library for {program}
          </button>
        ))}
        <button type="button" onClick={() => remove(designs, "every design")}>
          Empty it
        </button>
      </div>
      {storageFault.value === "denied" && (
        <b>This browser will not store your library, so download it before you leave.</b>
      )}
      <small>
        Each item is worked out for the hands and the rules that it was added under. In GCS, open
        the file and drag an item onto your sheet. In GCA, add the file to your library's books.
      </small>
      {outcome}
    </section>
  );
}

function remove(designs: Collected[], what: string) {
  if (!confirm(`Take ${what} out of your library?`)) return;
  collection.value = collection.value.filter((each) => !designs.includes(each));
  // The button is about to go, and would take the focus with it.
  const staying = collection.value.length ? ".library .row + .row button" : "[aria-pressed=true]";
  document.querySelector<HTMLElement>(staying)?.focus();
}
