import { picked } from "../state/arrivals";
import { openFiles } from "../state/opening";

interface Props {
  label: string;
  primary?: boolean;
  folder?: boolean;
}

/** It has no `accept`: phones grey out extensions that they do not know. */
export function FilePicker({ label, primary, folder }: Props) {
  return (
    <label class={primary ? "button primary" : "button"}>
      {label}
      <input
        type="file"
        multiple
        {...{ webkitdirectory: folder }}
        class="unseen"
        onChange={async ({ currentTarget: input }) => {
          await openFiles(picked([...(input.files ?? [])]));
          // Or picking the same file again, after saving it in GCS, would do nothing.
          input.value = "";
        }}
      />
    </label>
  );
}
