import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Busy } from "../widgets/Busy";
import { Failure, Notices } from "../widgets/Notice";

export interface Done {
  said: ComponentChildren;
  warnings: string[];
}

interface State extends Partial<Done> {
  busy?: boolean;
  error?: unknown;
  about?: string;
}

/** For a button that keeps a design. Its `outcome` goes when what `subject` returns has changed. */
export function useAction(subject: () => unknown[]) {
  const [state, setState] = useState<State>({});

  async function act(action: () => Promise<Done>) {
    if (state.busy) return;
    const about = JSON.stringify(subject());
    setState({ busy: true });
    try {
      setState({ ...(await action()), about });
    } catch (error) {
      setState({ error, about });
    }
  }

  const { said, warnings, error }: State = state.about === JSON.stringify(subject()) ? state : {};
  const outcome = (
    <div class="outcome" aria-live="polite">
      {state.busy && <Busy doing="Making it" />}
      {said && <p class="good">{said}</p>}
      <Notices kind="warning" lines={warnings} />
      {!!error && <Failure error={error} />}
    </div>
  );
  return { act, outcome };
}
