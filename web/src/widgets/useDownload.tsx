import { useState } from "preact/hooks";
import type { Bytes, Result } from "../engine/client";
import type { Progress } from "../engine/protocol";
import { Busy, type Count } from "./Busy";
import { Failure, Notices } from "./Notice";
import { save } from "./save";

interface State {
  busy?: boolean;
  count?: Count;
  saved?: string;
  warnings?: string[];
  error?: unknown;
}

/** `download` makes a file and saves it. Put `outcome` near its buttons. */
export function useDownload() {
  const [{ busy, count, saved, warnings, error }, setState] = useState<State>({});

  async function download(name: string, make: (progress: Progress) => Promise<Result<Bytes>>) {
    if (busy) return;
    setState({ busy: true });
    try {
      const { value, warnings } = await make((done, total) =>
        setState({ busy: true, count: { done, total } }),
      );
      save({ name, data: value });
      setState({ saved: name, warnings });
    } catch (error) {
      setState({ error });
    }
  }

  const outcome = (
    <div class="outcome" aria-live="polite">
      {busy && <Busy doing="Writing the file" count={count} />}
      {saved && <p class="good">Look for {saved} in your downloads.</p>}
      <Notices kind="warning" lines={warnings} />
      {!!error && <Failure error={error} />}
    </div>
  );
  return { download, outcome };
}
