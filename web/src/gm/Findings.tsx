import schema from "../../../docs/glaive.schema.json";
import type { CheckRecord, FindingRecord } from "../engine/client";
import { OpenSheet } from "./OpenSheet";
import { Paged } from "./Paged";

const GRAVEST_FIRST = schema.$defs.Severity.enum;

export function Findings({ findings, summary }: CheckRecord) {
  const graded = GRAVEST_FIRST.map((grade) =>
    findings.filter(({ severity }) => severity === grade),
  );
  return (
    <>
      <dl class="tally">
        {Object.entries(summary)
          .filter(([name, count]) => count || name !== "baselined")
          .map(([name, count]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{count}</dd>
            </div>
          ))}
      </dl>
      <Paged what="findings" items={graded.flat()} textOf={(each) => Object.values(each).join(" ")}>
        {(finding) => <Finding {...finding} />}
      </Paged>
    </>
  );
}

function Finding({ severity, character, item, message, remedy, path, line, check }: FindingRecord) {
  return (
    <div class="finding">
      <p>
        <span class={`badge ${severity}`}>{severity}</span>{" "}
        <b>{[character, item].filter(Boolean).join(", ")}</b>
      </p>
      <p>{message}</p>
      <p class="soft">Remedy: {remedy}</p>
      <div class="row">
        <small>
          {check} · {path}:{line}
        </small>
        <OpenSheet path={path} />
      </div>
    </div>
  );
}
