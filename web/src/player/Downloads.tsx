import { engine, type NamedFile } from "../engine/client";
import { rules, settled } from "../state/settings";
import { baseName } from "../state/sheets";
import { useDownload } from "../widgets/useDownload";
import { NextSteps } from "./NextSteps";

export function Downloads({ sheet }: { sheet: NamedFile }) {
  const { download, outcome } = useDownload();

  function annotate(style: { live?: boolean; rows?: boolean }) {
    download(renamed(sheet, "glaive"), async () => {
      await settled();
      return engine.annotate(sheet, { ...rules.value, ...style });
    });
  }

  return (
    <section class="card stack downloads" aria-labelledby="downloads">
      <h2 id="downloads">Take it to the table</h2>
      <p>
        Get a copy of your sheet with these figures in it. Points, costs and skills stay as they
        are.
      </p>
      <button type="button" class="primary" onClick={() => annotate({ live: true })}>
        Download sheet
      </button>
      {outcome}
      <NextSteps gca={/\.gca5$/i.test(sheet.name)} />
      <details>
        <summary>Notes only, or undo</summary>
        <div class="stack">
          <p>Keep your stock attacks, and add GLAIVE's figures as a note on each item.</p>
          <button type="button" onClick={() => annotate({ live: false, rows: false })}>
            Download with notes only
          </button>
          <p>Take out all that this tool has ever added to the sheet.</p>
          <button
            type="button"
            onClick={() => download(renamed(sheet, "stock"), () => engine.strip(sheet))}
          >
            Download without GLAIVE
          </button>
        </div>
      </details>
    </section>
  );
}

/** `wren.gcs` and `wren-stock.gcs` both give `wren-glaive.gcs`. */
function renamed({ name }: NamedFile, suffix: string) {
  return baseName(name).replace(/(?:-glaive|-stock)?(\.[^.]*)?$/, `-${suffix}$1`);
}
