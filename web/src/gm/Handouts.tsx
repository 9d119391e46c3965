import type { ComponentChildren } from "preact";
import { gear } from "../state/campaign";
import { settingsFiles } from "../state/settings";
import { sheets } from "../state/sheets";
import type { Download } from "./download";
import { ARMORY, HANDOUT, KIT, LIBRARIES, SETTINGS } from "./files";
import { Gear } from "./Gear";
import { Offer } from "./Offer";

/** It goes above the long lists, as it is what a GM comes for. */
export function Kit() {
  const any = sheets.value.length > 0;
  if (!any && !gear.value.length) return null;
  return (
    <section class="stack handouts" aria-labelledby="kit">
      <h3 id="kit">Take it to the table</h3>
      {any && (
        <Handout title="The players' kit" files={[KIT]} primary>
          Each player's converted sheet and cards, with your rules and gear to shop from. Unpack it,
          and <b>send each player Everyone and their own folder from Players, not the whole zip</b>:
          a sheet holds its owner's secrets.{" "}
          {!gear.value.length && "Drop GCS's templates and libraries here to add them."}
        </Handout>
      )}
      {gear.value.length > 0 && <Gear />}
    </section>
  );
}

export function Handouts() {
  const named = settingsFiles.value.length > 1;
  const any = sheets.value.length > 0;
  return (
    <section class="stack handouts" aria-labelledby="handouts">
      <h3 id="handouts">Other files</h3>
      <div class="cards">
        {any && (
          <Handout title="The armory page" files={[ARMORY]}>
            Everyone's weapons and armor, with your rules explained, as one page to keep or print.
          </Handout>
        )}
        <Handout title="The handout" files={[HANDOUT]}>
          Your rules and limits in a player's words, to send or print. It names no character.
        </Handout>
        <Handout title="An equipment library" files={LIBRARIES}>
          The weapons and armor that we know, under your rules, for players to shop from.
        </Handout>
        <Handout title="Your settings" files={[SETTINGS]}>
          A glaive.toml. Anyone who drops it on this page gets your rules, and so does the command
          line. {named && "Pass on the files that it names, too."}
        </Handout>
      </div>
    </section>
  );
}

interface Props {
  title: string;
  files: Download[];
  primary?: boolean;
  children: ComponentChildren;
}

function Handout({ title, children, ...offer }: Props) {
  return (
    <div class="card stack">
      <h4>{title}</h4>
      <p class="soft">{children}</p>
      <Offer {...offer} />
    </div>
  );
}
