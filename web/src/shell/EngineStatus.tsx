import { failure, progress, STAGES } from "../engine/start";
import { Notice } from "../widgets/Notice";

export function EngineStatus() {
  if (failure.value) {
    return (
      <Notice kind="error">
        The engine could not start. It needs a recent Chrome, Edge, Firefox or Safari.
        <pre>{failure.value}</pre>
      </Notice>
    );
  }
  const stage = STAGES[progress.value];
  return (
    <p class="engine" role="status">
      {stage ? `${stage}…` : "Ready. Nothing leaves this device."}
      {stage && (
        <progress aria-label="Start-up" value={progress.value + 1} max={STAGES.length + 1} />
      )}
    </p>
  );
}
