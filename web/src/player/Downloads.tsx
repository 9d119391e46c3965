import { useEffect, useRef, useState } from "preact/hooks";
import { type Bytes, engine, type NamedFile, Refusal, type Result } from "../engine/client";
import { baseName, markSaved, rulesFor, sheets } from "../state/sheets";
import { useDownload } from "../widgets/useDownload";
import { NextSteps } from "./NextSteps";
import { unfinished } from "./useCorrection";

export function Downloads({ sheet, changesRules }: { sheet: NamedFile; changesRules: boolean }) {
  const { download, outcome, saved } = useDownload();
  const [copy, setCopy] = useState<NamedFile>();
  const [tries, setTries] = useState(0);
  const after = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a phone the button floats, far from what there is to say.
    if (tries) after.current?.scrollIntoView({ block: "nearest" });
  }, [tries]);

  async function take(suffix: string, make: (sheet: NamedFile) => Promise<Result<Bytes>>) {
    const name = renamed(sheet, suffix);
    await download(name, async () => {
      requireFinished();
      // The click may itself have ended a correction.
      const latest = sheets.value.find((each) => each.name === sheet.name) ?? sheet;
      const result = await make(latest);
      markSaved([latest]);
      setCopy({ name, data: result.value });
      return result;
    });
    setTries(tries + 1);
  }

  function annotate(style: { live?: boolean; rows?: boolean }) {
    take("glaive", (latest) => engine.annotate(latest, { ...rulesFor(latest), ...style }));
  }

  return (
    <>
      <section class="card stack take" aria-labelledby="downloads">
        <h2 id="downloads">Take it to the table</h2>
        <p>
          Get a copy of your sheet with these figures in it. Points, costs and skills stay as they
          are.
        </p>
        {changesRules && <b>The copy will carry your rules, in place of the sheet's.</b>}
        <button type="button" class="primary" onClick={() => annotate({ live: true })}>
          Download sheet
        </button>
      </section>
      <section ref={after} class="card stack downloads">
        {outcome}
        {saved && copy && <NextSteps file={copy} />}
        <details>
          <summary>Notes only, or undo</summary>
          <div class="stack">
            <p>Keep your stock attacks, and add GLAIVE's figures as a note on each item.</p>
            <button type="button" onClick={() => annotate({ live: false, rows: false })}>
              Download with notes only
            </button>
            <p>Take out all of GLAIVE's figures and notes.</p>
            <button type="button" onClick={() => take("stock", engine.strip)}>
              Download without GLAIVE
            </button>
          </div>
        </details>
      </section>
    </>
  );
}

function requireFinished() {
  const item = unfinished();
  if (item === undefined) return;
  throw new Refusal(`Nothing was downloaded. Put right or undo your correction to ${item} first.`);
}

/** `wren.gcs` and `wren-stock.gcs` both give `wren-glaive.gcs`. */
function renamed({ name }: NamedFile, suffix: string) {
  return baseName(name).replace(/(?:-glaive|-stock)?(\.[^.]*)?$/, `-${suffix}$1`);
}
