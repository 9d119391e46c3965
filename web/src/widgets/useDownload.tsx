import { useState } from "preact/hooks";
import type { Bytes, Result } from "../engine/client";
import { Failure, Notes, Notice } from "./Notice";
import { save } from "./save";

interface State {
  busy?: boolean;
  saved?: string;
  warnings?: string[];
  error?: unknown;
}

/** `download` makes a file and saves it. Put `outcome` near its buttons. */
export function useDownload() {
  const [{ busy, saved, warnings, error }, setState] = useState<State>({});

  async function download(name: string, make: () => Promise<Result<Bytes>>) {
    if (busy) return;
    setState({ busy: true });
    try {
      const { value, warnings } = await make();
      save({ name, data: value });
      setState({ saved: name, warnings });
    } catch (error) {
      setState({ error });
    }
  }

  const outcome = (
    <div class="outcome" aria-live="polite">
      {busy && <p class="soft">Writing the file…</p>}
      {saved && <p class="good">Look for {saved} in your downloads.</p>}
      {!!warnings?.length && (
        <Notice kind="warning">
          <Notes lines={warnings} />
        </Notice>
      )}
      {!!error && <Failure error={error} />}
    </div>
  );
  return { download, outcome };
}
