import { engine, type NamedFile, type SheetRecord } from "../engine/client";
import { useAnswer } from "../widgets/useAnswer";

const OPEN = {
  gcs: "Open the copy in GCS, and play from it.",
  "gcs-1": "Open the copy in the GCS that saved it, 4.20 to 4.29. Today's GCS cannot open it.",
  "gcs-xml": "Open the copy in the GCS that saved it, 4.19 or earlier. Today's GCS cannot open it.",
  gca5: "Open the copy in GCA 5, and keep your original until you have seen it load.",
};

const FIXED = "When your ST or gear changes, bring the sheet back here.";
const PLAY: Record<string, string[]> = {
  live: [
    "Your attacks now roll GLAIVE's damage, which follows your ST.",
    "For a new weapon, or to refresh reach and range, bring the sheet back here.",
  ],
  rows: [
    "GLAIVE's attacks are on extra items whose names begin with “GLAIVE:”. Roll those in place of the stock ones.",
    FIXED,
  ],
  plain: [
    "Its attacks are the stock ones. GLAIVE's figures are written under each item: roll those instead.",
    FIXED,
  ],
  stock: ["It has its stock attacks, without GLAIVE's notes. Your corrections and designs stay."],
};

const IMPORT = "Open your actor in the GURPS system, press Import, and choose that file.";
const TOO_OLD = ["Foundry cannot import a sheet as old as this one."];
const FOUNDRY = {
  gcs: [
    "Foundry reads the figures that GCS last saved. If you change the copy, or Foundry finds it too old, save it in today's GCS first.",
    IMPORT,
  ],
  "gcs-1": TOO_OLD,
  "gcs-xml": TOO_OLD,
  gca5: ["Open the copy in GCA 5, and export it for Foundry as usual.", IMPORT],
};

/** What to do with a file that was downloaded. Python reads it again to say what it holds. */
export function NextSteps({ file }: { file: NamedFile }) {
  const { value } = useAnswer(() => engine.show(file, { explain: true }), [file]);
  const { generation, carried }: Partial<SheetRecord> = value?.value[0] ?? {};
  if (!generation) return null;
  const style = carried?.style ?? "stock";
  const open =
    style === "live" ? "Open the copy in GCS 5.43 or later, and play from it." : OPEN[generation];
  return (
    <>
      <Steps
        program={generation === "gca5" ? "GCA" : "GCS"}
        steps={[open, ...(PLAY[style] ?? [])]}
        open
      />
      <Steps program="Foundry" steps={FOUNDRY[generation]} />
    </>
  );
}

function Steps({ program, steps, open }: { program: string; steps: string[]; open?: boolean }) {
  return (
    <details open={open}>
      <summary>Then, in {program}</summary>
      <ol>
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </details>
  );
}
