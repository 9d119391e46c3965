import { folders } from "../state/campaign";
import { Notice, Notices } from "../widgets/Notice";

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
