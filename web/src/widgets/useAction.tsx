import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { settled } from "../state/turns";
import { Busy } from "./Busy";
import { Failure, Notices } from "./Notice";

export interface Done {
  said: ComponentChildren;
  warnings?: string[];
}

interface State extends Partial<Done> {
  busy?: boolean;
  error?: unknown;
  about?: unknown[];
}

/**
 * For a button that makes something. `act` waits for any change under way. Put `outcome` by the
 * button: it goes when one of the values that `subject` returns has changed.
 */
export function useAction(doing: string, subject: () => unknown[] = () => []) {
  const [state, setState] = useState<State>({});

  async function act(action: () => Promise<Done>) {
    if (state.busy) return;
    setState({ busy: true });
    await settled();
    const about = subject();
    try {
      setState({ ...(await action()), about });
    } catch (error) {
      setState({ error, about });
    }
  }

  const outdated = state.about && subject().some((each, at) => each !== state.about?.[at]);
  const { busy, said, warnings, error }: State = outdated ? {} : state;
  const outcome = (
    <div class="stack outcome" aria-live="polite">
      {busy && <Busy doing={doing} />}
      {said && <p class="good">{said}</p>}
      <Notices kind="warning" lines={warnings} />
      {!!error && <Failure error={error} />}
    </div>
  );
  return { act, outcome, done: !!said };
}
