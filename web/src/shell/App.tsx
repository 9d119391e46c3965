import { signal } from "@preact/signals";
import { useErrorBoundary } from "preact/hooks";
import { Running } from "../gm/Running";
import { Failure } from "../widgets/Notice";
import { DropTarget } from "./DropTarget";
import { EngineStatus } from "./EngineStatus";
import { Opening } from "./Opening";
import { PARTS, type Part } from "./parts";
import { DamagedSettings, Unsaved } from "./Reminders";
import { EarlierCorrections, SavedSettings } from "./SavedSettings";

const address = signal(location.hash);
addEventListener("hashchange", () => {
  address.value = location.hash;
});

export function App() {
  const part = PARTS.find(({ id }) => `#${id}` === address.value) ?? PARTS[0];
  return (
    <>
      <header class="masthead">
        <h1>
          GLAIVE <small>Weapons by weight, length and balance, for GURPS</small>
        </h1>
        <nav aria-label="Parts">
          {PARTS.map(({ id, title }) => (
            <a key={id} href={`#${id}`} aria-current={id === part.id ? "page" : undefined}>
              {title}
            </a>
          ))}
          <Guide guide={part.guide} />
        </nav>
        <EngineStatus />
      </header>
      <main class="stack">
        {part.id !== "gm" && <Running />}
        <DamagedSettings />
        <Unsaved exceptChosen={part.id === "sheet"} />
        <Opening />
        <Guarded key={part.id} View={part.View} />
        <SavedSettings />
        <EarlierCorrections />
        <DropTarget />
      </main>
      <footer>
        <p>
          <b>Your sheet never leaves this device.</b> This page's security policy allows it no
          connection at all. A downloaded copy of it works offline.
        </p>
        <p>
          The rules are from <cite>GLAIVE: GURPS Light Arms Invention Expansion</cite> (T Bone's
          Games Diner). GURPS is a trademark of Steve Jackson Games. This is an unofficial game aid:
          glaive-gcs, run by Pyodide. The licences are at the end of this file.
        </p>
      </footer>
    </>
  );
}

/** It opens in another tab, as leaving would close the sheets. A copy on disk has no manual. */
function Guide({ guide: [folder, title] }: Pick<Part, "guide">) {
  if (!location.protocol.startsWith("http")) return null;
  return (
    <a class="guide" href={`manual/${folder}/`} target="_blank" rel="noopener">
      {title}
    </a>
  );
}

/** A bug in one part leaves the rest of the page working. */
function Guarded({ View }: Pick<Part, "View">) {
  const [error] = useErrorBoundary();
  return error ? <Failure error={error} /> : <View />;
}
