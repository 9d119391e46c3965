import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { roster } from "../engine/roster";
import { rules, settingsFile } from "../state/settings";
import { sheets } from "../state/sheets";
import { Busy } from "../widgets/Busy";
import { Failure, Notices } from "../widgets/Notice";
import { Characters, ReadOut } from "./Comparison";
import { Findings } from "./Findings";
import { type Survey, useSurvey } from "./useSurvey";

/** Many settings move no figure against stock, so they can be seen against the defaults too. */
const againstDefaults = signal(false);

/** `between` goes after the read-out, where a phone's reader wants the rules. */
export function Results({ between, after }: Record<"between" | "after", ComponentChildren>) {
  const [party, options, whatIf] = [sheets.value, rules.value, againstDefaults.value];
  const sides = whatIf ? { what_if_config: options.config ?? [settingsFile.value] } : options;
  const compared = useSurvey(
    "compare",
    (watch) => roster.compare(party, { ...sides, explain: true }, watch),
    [party, options, whatIf],
  );
  const checked = useSurvey("check", (watch) => roster.check(party, options, watch), [
    party,
    options,
  ]);
  const problems = [compared, checked].flatMap(({ result }) => [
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
          doing="Comparing"
          survey={compared}
          control={<Against />}
        >
          {(record) =>
            record.sheets.length ? <ReadOut {...record} /> : <p>No sheet could be compared.</p>
          }
        </Panel>
        <Notices kind="error" lines={[...new Set(problems)]} />
      </div>
      {between}
      <div class="stack">
        {!!compared.result?.value.sheets.length && (
          <Panel title="Attack by attack" survey={compared}>
            {Characters}
          </Panel>
        )}
        <Panel title="Findings" doing="Checking" survey={checked}>
          {(record) =>
            record.summary.sheets ? <Findings {...record} /> : <p>No sheet could be checked.</p>
          }
        </Panel>
        {after}
      </div>
    </div>
  );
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
  /** Without this, another panel shows the progress. */
  doing?: string;
  survey: Survey<Value>;
  control?: ComponentChildren;
  children(value: Value): ComponentChildren;
}

function Panel<Value>({ title, doing, survey, control, children }: PanelProps<Value>) {
  const id = useId();
  const { result, error, busy, count } = survey;
  return (
    <section class="card stack panel" aria-labelledby={id}>
      <div class="row">
        <h3 id={id}>{title}</h3>
        {busy && doing && <Busy doing={doing} count={count} />}
        {control}
      </div>
      {!!error && <Failure error={error} />}
      <div class="stack" aria-busy={busy}>
        {result && children(result.value)}
      </div>
    </section>
  );
}
