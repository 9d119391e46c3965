import { Failure, Notice, Notices } from "../widgets/Notice";
import type { Download } from "./download";
import { Progress } from "./Running";

/** Buttons for files, and how each is getting on. */
export function Offer({ files, primary }: { files: Download[]; primary?: boolean }) {
  return (
    <>
      <div class="row">
        {files.map((file) => (
          <button
            key={file.what}
            type="button"
            class={primary ? "primary" : undefined}
            onClick={() => file.begin()}
          >
            Download {file.what}
          </button>
        ))}
      </div>
      <div class="outcome" aria-live="polite">
        {files.map((file) => (
          <Outcome key={file.what} file={file} />
        ))}
      </div>
    </>
  );
}

function Outcome({ file }: { file: Download }) {
  const { busy, result, error } = file.state.value;
  if (busy) return <Progress job={file} stoppable />;
  if (error) return file.outdated ? null : <Failure error={error} />;
  if (!result) return null;
  if (file.outdated) {
    return (
      <Notice kind="warning">
        {result.value} was made with your earlier {file.outdated}. Download it again.
      </Notice>
    );
  }
  return (
    <>
      <p class="good">Look for {result.value} in your downloads.</p>
      <Notices kind="warning" lines={result.warnings} />
    </>
  );
}
