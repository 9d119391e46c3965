import { Busy } from "../widgets/Busy";
import { JOBS } from "./job";

/** The GM's jobs, as the other parts show them. */
export function Running() {
  const running = JOBS.filter(({ state }) => state.value.busy);
  if (!running.length) return null;
  return (
    <section class="card running" aria-label="The GM's jobs">
      {running.map(({ doing, state }) => (
        <Busy key={doing} doing={doing} count={state.value.count} />
      ))}
    </section>
  );
}
