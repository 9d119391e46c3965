import { useState } from "preact/hooks";
import { type CandidateRecord, engine, type NamedFile, type TableWords } from "../engine/client";
import { rulesFor } from "../state/sheets";
import { Field } from "../widgets/Field";
import { useAction } from "../widgets/useAction";
import { useAnswer } from "../widgets/useAnswer";
import { Answered, Printed } from "./Answers";
import { takeUp } from "./drafts";
import { putOn } from "./OnSheet";
import { wielder } from "./state";

export function FitBench() {
  const sheet = wielder.value;
  if (sheet) return <Fits key={sheet.name} sheet={sheet} />;
  return (
    <p class="card waiting">This needs a character's skills and gear. Choose a sheet above.</p>
  );
}

function Fits({ sheet }: { sheet: NamedFile }) {
  const [all, setAll] = useState(false);
  const rules = rulesFor(sheet);
  const answer = useAnswer(
    () => engine.fit(sheet, { ...rules, ...(all && { kind: "all" }), explain: true }),
    [sheet, rules, all],
  );
  return (
    <>
      <Field
        field={{
          key: "all",
          flag: true,
          label: "Include kinds that they neither carry nor have a skill for",
        }}
        value={all}
        set={() => setAll(!all)}
      />
      {/* The other benches work for a file's first character too. */}
      <Answered answer={answer}>
        {([fits]) => (
          <>
            <div class="panes fits">
              {fits?.kinds.map(({ kind, words, best }) => (
                <Kind key={kind} sheet={sheet} words={words} best={best} />
              ))}
            </div>
            <p class="soft">{fits?.legend}</p>
          </>
        )}
      </Answered>
    </>
  );
}

interface KindProps {
  sheet: NamedFile;
  words: TableWords | undefined;
  best: CandidateRecord[];
}

function Kind({ sheet, words, best }: KindProps) {
  const { act, outcome } = useAction("Making it");
  const recipes = best.map(({ design }) => ({ job: "design", ...design }));
  const [first] = recipes;
  return (
    <Printed
      words={words}
      action={(row) =>
        recipes[row] && (
          <button type="button" onClick={() => recipes[row] && takeUp(recipes[row])}>
            Try
          </button>
        )
      }
      footer={
        first && (
          <div class="row">
            <button type="button" onClick={() => act(() => putOn(sheet, first))}>
              Put the best on my sheet
            </button>
            {outcome}
          </div>
        )
      }
    />
  );
}
