import type { ComponentChildren } from "preact";
import { Refusal } from "../engine/client";

export function Notice(props: { kind: "error" | "warning"; children: ComponentChildren }) {
  return (
    <div class={`notice ${props.kind}`} role={props.kind === "error" ? "alert" : undefined}>
      {props.children}
    </div>
  );
}

/** Whatever a call to the engine threw. Beside the control at fault, it needs no file or line. */
export function Failure({ error, atControl }: { error: unknown; atControl?: boolean }) {
  if (error instanceof Refusal) {
    return <Notice kind="error">{atControl ? error.problem : error.message}</Notice>;
  }
  return (
    <Notice kind="error">
      This is a bug of ours; please report it with this text.
      <pre>{String(error)}</pre>
    </Notice>
  );
}

const MOST_ON_SHOW = 4;

/** A roster can have a line for each of hundreds of sheets. */
export function Notices({ kind, lines = [] }: { kind: "error" | "warning"; lines?: string[] }) {
  if (!lines.length) return null;
  const rest = lines.slice(MOST_ON_SHOW);
  return (
    <Notice kind={kind}>
      <Notes lines={lines.slice(0, MOST_ON_SHOW)} />
      {rest.length > 0 && (
        <details>
          <summary>{rest.length} more</summary>
          <Notes lines={rest} />
        </details>
      )}
    </Notice>
  );
}

export function Notes({ lines }: { lines: string[] | undefined }) {
  if (!lines?.length) return null;
  return (
    <ul class="notes">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
