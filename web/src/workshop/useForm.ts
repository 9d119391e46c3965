import { engine, type FieldRecord, type Keywords, type Result } from "../engine/client";
import { rulesFor } from "../state/sheets";
import { type Answer, useAnswer } from "../widgets/useAnswer";
import type { Draft } from "./drafts";
import { hands, wielder } from "./state";

export interface FormState<Value = unknown> {
  draft: Draft;
  fields: FieldRecord[];
  /** Only what the form has a control for. Call it at a click, which may have ended an edit. */
  keywords(): Keywords;
  answer: Answer<Result<Value> | undefined>;
}

/** A making bench's fields, and the answer to what is in them. `instead` replaces some of them. */
export function useForm<Value>(
  draft: Draft,
  ask: (kind: string, keywords: Keywords) => Promise<Result<Value>>,
  instead?: Keywords,
): FormState<Value> {
  const sheet = wielder.value;
  const rules = rulesFor(sheet);
  const listed = useAnswer(
    () => engine.fields(draft.job, draft.form, { ...rules, wielder: sheet }),
    [rules, sheet],
  );
  const fields = listed.value?.value.filter(({ key }) => !(instead && key in instead)) ?? [];
  const keywords = () => ({ ...among(fields, draft.value), ...instead });
  const isListed = !!listed.value;
  const answer = useAnswer(
    async () =>
      isListed ? ask(draft.kind, { ...keywords(), ...hands.value, explain: true }) : undefined,
    [isListed, draft.value, hands.value, instead],
  );
  return { draft, fields, keywords, answer: listed.error ? { error: listed.error } : answer };
}

export function among(fields: { key: string }[], keywords: Keywords): Keywords {
  return Object.fromEntries(fields.map(({ key }) => [key, keywords[key]]));
}
