import type { ComponentChildren } from "preact";
import { Refusal } from "../engine/client";

export function Notice(props: { kind: "error" | "warning"; children: ComponentChildren }) {
  return (
    <div class={`notice ${props.kind}`} role={props.kind === "error" ? "alert" : undefined}>
      {props.children}
    </div>
  );
}

/** Whatever a call to the engine threw. */
export function Failure({ error }: { error: unknown }) {
  if (error instanceof Refusal) return <Notice kind="error">{error.message}</Notice>;
  return (
    <Notice kind="error">
      This is a bug of ours; please report it with this text.
      <pre>{String(error)}</pre>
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
