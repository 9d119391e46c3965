import { effect, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId } from "preact/hooks";
import type { CheckRecord, CompareRecord } from "../engine/client";
import { roster } from "../engine/roster";
import { folderOf } from "../state/campaign";
import { rules, settingsFile } from "../state/settings";
import { sheets } from "../state/sheets";
import { Failure, Notices } from "../widgets/Notice";
import { Characters, ReadOut } from "./Comparison";
import { Findings } from "./Findings";
import { Handouts, Kit } from "./Handouts";
import { Job } from "./job";
import { CarriedRules, OwnRules } from "./OwnRules";
import { Rules } from "./Rules";
import { Progress } from "./Running";
import { campaignRules } from "./settings";

const compared = new Job<CompareRecord>("Comparing");
const checked = new Job<CheckRecord>("Checking");

effect(() => {
  if (!sheets.value.length) for (const job of [compared, checked]) job.stop();
});

/** Many settings move no figure against stock, so they can be seen against the defaults too. */
const againstDefaults = signal(false);

/** The rules go after the read-out, where a phone's reader wants them. */
export function Results() {
  const [party, options] = [sheets.value, campaignRules.value];
  const yours = party.filter((sheet) => !folderOf(sheet));
  const whatIf = againstDefaults.value && yours.length > 0;
  const tried = { default_rules: true, what_if_config: rules.value.config ?? [settingsFile.value] };
  useJob(compared, [party, options, whatIf], (watch) =>
    roster.compare(whatIf ? yours : party, { ...(whatIf ? tried : options), explain: true }, watch),
  );
  useJob(checked, [party, options], (watch) => roster.check(party, options, watch));
  const problems = [compared.state.value, checked.state.value].flatMap(({ result }) => [
    ...(result?.warnings ?? []),
    ...(result?.value.errors.map(({ path, message }) =>
      path ? `${path}: ${message}` : `${message}`,
    ) ?? []),
  ]);
  return (
    <div class="panes campaign">
      <div class="stack">
        <Panel
          title="Who gains, who loses"
          job={compared}
          control={yours.length > 0 && <Against />}
        >
          {(record) =>
            record.sheets.length ? <ReadOut {...record} /> : <p>No sheet could be compared.</p>
          }
        </Panel>
        <OwnRules />
        <CarriedRules compared={compared.state.value.result?.value.sheets ?? []} />
        <Notices kind="error" lines={[...new Set(problems)]} />
      </div>
      <Rules />
      <div class="stack">
        <Kit />
        {!!compared.state.value.result?.value.sheets.length && (
          <Panel title="Attack by attack" job={compared} quiet>
            {(record) => <Characters {...record} />}
          </Panel>
        )}
        <Panel title="Findings" job={checked}>
          {(record) =>
            record.summary.sheets ? <Findings {...record} /> : <p>No sheet could be checked.</p>
          }
        </Panel>
        <Handouts />
      </div>
    </div>
  );
}

/** A result that still holds is not asked for again. */
function useJob<Value>(job: Job<Value>, ...[inputs, ask]: Parameters<Job<Value>["start"]>) {
  useEffect(() => {
    if (!job.isFor(inputs)) job.start(inputs, ask);
  }, inputs);
}

function Against() {
  return (
    <label class="row">
      Against
      <select
        value={Number(againstDefaults.value)}
        onChange={(event) => {
          againstDefaults.value = event.currentTarget.selectedIndex > 0;
        }}
      >
        <option value="0">stock GURPS</option>
        <option value="1">GLAIVE's defaults</option>
      </select>
    </label>
  );
}

interface PanelProps<Value> {
  title: string;
  job: Job<Value>;
  /** Another panel shows the progress. */
  quiet?: boolean;
  control?: ComponentChildren;
  children(value: Value): ComponentChildren;
}

function Panel<Value>({ title, job, quiet, control, children }: PanelProps<Value>) {
  const id = useId();
  const { result, error, busy = false } = job.state.value;
  return (
    <section class="card stack panel" aria-labelledby={id}>
      <div class="row">
        <h3 id={id}>{title}</h3>
        {busy && !quiet && <Progress job={job} />}
        {control}
      </div>
      {!!error && <Failure error={error} />}
      <div class="stack" aria-busy={busy}>
        {result && children(result.value)}
      </div>
    </section>
  );
}
