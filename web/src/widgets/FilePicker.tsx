import { openFiles } from "../state/sheets";

/** It has no `accept`: phones grey out extensions that they do not know. */
export function FilePicker({ label, primary }: { label: string; primary?: boolean }) {
  return (
    <label class={primary ? "button primary" : "button"}>
      {label}
      <input
        type="file"
        multiple
        class="unseen"
        onChange={async ({ currentTarget: input }) => {
          await openFiles([...(input.files ?? [])]);
          // Or picking the same file again, after saving it in GCS, would do nothing.
          input.value = "";
        }}
      />
    </label>
  );
}
