import { engine, type Keywords } from "../engine/client";
import { useDownload } from "../widgets/useDownload";
import { hands } from "./state";

interface Props {
  job: "design" | "forge";
  kind: string;
  name: string;
  /** Read at the click, which may itself have ended an edit. */
  keywords(): Keywords;
}

/** Downloads a library that holds the one item. */
export function Keep({ job, kind, name, keywords }: Props) {
  const { download, outcome } = useDownload();
  function keep(library: string) {
    const given = keywords();
    download(`${given.name || name}.${library}`, () =>
      engine.libraryOf(job, kind, { ...given, ...hands.value, library }),
    );
  }
  return (
    <section class="card stack">
      <div class="row">
        <button type="button" class="primary" onClick={() => keep("eqp")}>
          Download for GCS
        </button>
        <button type="button" onClick={() => keep("gdf")}>
          Download for GCA
        </button>
      </div>
      <small>
        You get a library that holds this item, worked out for these hands. In GCS, open it and drag
        the item onto your sheet. In GCA, add it to your library's books.
      </small>
      {outcome}
    </section>
  );
}
