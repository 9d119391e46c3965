import { Busy } from "../widgets/Busy";
import { JOBS, type Job } from "./job";

/** The GM's jobs, as the other parts show them. */
export function Running() {
  const running = JOBS.filter(({ state }) => state.value.busy);
  if (!running.length) return null;
  return (
    <section class="card running" aria-label="The GM's jobs">
      {running.map((job) => (
        <Progress key={job.doing} job={job} />
      ))}
    </section>
  );
}

export function Progress({ job, stoppable }: { job: Job<unknown>; stoppable?: boolean }) {
  const doing = job.outdated ? `${job.doing}, with your earlier ${job.outdated}` : job.doing;
  return (
    <div class="row progress">
      <Busy doing={doing} count={job.state.value.count} />
      {stoppable && (
        <button type="button" onClick={() => job.stop()}>
          Stop
        </button>
      )}
    </div>
  );
}
