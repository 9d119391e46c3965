import schema from "../../../docs/glaive.schema.json";
import type { ComparedRecord } from "../engine/client";
import { folderOf, folders } from "../state/campaign";
import { replaceSettings, settingsFile, settingsFiles } from "../state/settings";
import { Notice, Notices } from "../widgets/Notice";

/** What a comparison calls the rules that the controls show while nothing is set. */
const DEFAULTS = `GLAIVE (${schema.properties.edition.default})`;

/** The folders that the controls do not reach. */
export function OwnRules() {
  if (!folders.value.length) return null;
  return (
    <Notice kind="warning">
      These folders keep to settings of their own, in place of your rules. In the kit, players under
      different rules get a Group folder in place of Everyone.
      <Notices kind="warning" lines={folders.value.map(({ path }) => path)} />
      <button
        type="button"
        onClick={() => {
          folders.value = [];
        }}
      >
        Use my rules there too
      </button>
    </Notice>
  );
}

/** With nothing set, a converted sheet keeps to its own rules, whatever the controls show. */
export function CarriedRules({ compared }: { compared: ComparedRecord[] }) {
  const others = compared.filter(
    ({ path, before, after }) => ![before, after].includes(DEFAULTS) && !folderOf({ name: path }),
  );
  if (settingsFiles.value.length || !others.length) return null;
  return (
    <Notice kind="warning">
      These sheets keep to the rules that they carry, until you choose any of your own. Yours will
      then replace all of theirs.
      <Notices kind="warning" lines={others.map(({ path, after }) => `${path}: ${after}`)} />
      <button type="button" onClick={() => replaceSettings([settingsFile.value])}>
        Use GLAIVE's defaults for them
      </button>
    </Notice>
  );
}
