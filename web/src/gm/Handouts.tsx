import type { ComponentChildren } from "preact";
import { type Bytes, engine, type Result } from "../engine/client";
import type { Progress } from "../engine/protocol";
import { roster } from "../engine/roster";
import { rules, settingsFile, settingsFiles, settled } from "../state/settings";
import { sheets } from "../state/sheets";
import { useDownload } from "../widgets/useDownload";
import { convertedZip } from "./zip";

type Make = (progress: Progress) => Promise<Result<Bytes>>;
type Offer = [label: string, name: string, make: Make];

const PARTY: Offer = [
  "Download the party",
  "party-glaive.zip",
  (progress) => convertedZip(sheets.value, rules.value, progress),
];
const ARMORY: Offer = [
  "Download the armory",
  "armory.html",
  (progress) => roster.report(sheets.value, rules.value, { progress }),
];
const LIBRARIES = Object.entries({ GCS: "eqp", GCA: "gdf" }).map(
  ([program, format]): Offer => [
    `Download for ${program}`,
    `GLAIVE.${format}`,
    () => engine.library({ ...rules.value, format }),
  ],
);
const SETTINGS: Offer = [
  "Download the settings",
  settingsFile.value.name,
  async () => ({ value: settingsFile.value.data, warnings: [] }),
];

export function Handouts() {
  const named = settingsFiles.value.length > 1;
  return (
    <section class="stack handouts" aria-labelledby="handouts">
      <h3 id="handouts">Take it to the table</h3>
      <div>
        {sheets.value.length > 0 && (
          <>
            <Handout title="The converted party" offers={[PARTY]} primary>
              A zip with a copy of each sheet, to play from in GCS, GCA or Foundry. Your own files
              are never touched.
            </Handout>
            <Handout title="The armory page" offers={[ARMORY]}>
              Everyone's weapons and armor, with your rules explained, as one page to send or print.
            </Handout>
          </>
        )}
        <Handout title="An equipment library" offers={LIBRARIES}>
          The weapons and armor that we know, under your rules, for players to shop from.
        </Handout>
        <Handout title="Your settings" offers={[SETTINGS]}>
          A glaive.toml. Anyone who drops it on this page gets your rules, and so does the command
          line. {named && "Pass on the files that it names, too."}
        </Handout>
      </div>
    </section>
  );
}

interface Props {
  title: string;
  offers: Offer[];
  primary?: boolean;
  children: ComponentChildren;
}

function Handout({ title, offers, primary, children }: Props) {
  const { download, outcome } = useDownload();
  return (
    <div class="card stack">
      <h4>{title}</h4>
      <p class="soft">{children}</p>
      <div class="row">
        {offers.map(([label, name, make]) => (
          <button
            key={name}
            type="button"
            class={primary ? "primary" : undefined}
            onClick={() => download(name, (progress) => settled().then(() => make(progress)))}
          >
            {label}
          </button>
        ))}
      </div>
      {outcome}
    </div>
  );
}
