/** The pieces that the benches' answers are made of. */

import type { ComponentChildren } from "preact";
import type { ItemRecord, Result, StepRecord, TableWords } from "../engine/client";
import { Attacks } from "../widgets/Attacks";
import { Failure, Notes, Notices } from "../widgets/Notice";
import type { Answer } from "../widgets/useAnswer";
import { Working } from "../widgets/Working";

export interface AnsweredProps<Value> {
  answer: Answer<Result<Value> | undefined>;
  children(value: Value): ComponentChildren;
}

export function Answered<Value>({ answer: { value, error }, children }: AnsweredProps<Value>) {
  return (
    <div class="stack answer">
      {!!error && <Failure error={error} />}
      <Notices kind="warning" lines={value?.warnings} />
      {value && children(value.value)}
      {!value && !error && <p class="card waiting">Working it out…</p>}
    </div>
  );
}

export function Item({ item, price, db }: { item: ItemRecord; price?: string; db?: number }) {
  const { words } = item;
  return (
    <section class="card">
      <div class="row heading">
        <h3>{item.name}</h3>
        {price && <b class="price">{price}</b>}
      </div>
      <p class="soft facts" aria-live="polite">
        {words?.measures}
      </p>
      {db !== undefined && <p class="protection">DB {db}</p>}
      {words?.protection && <p class="protection">{words.protection}</p>}
      <Notes lines={[...(words?.protection_notes ?? []), ...(words?.notes ?? [])]} />
      <Attacks item={item} skills />
      {!item.modes.length && <Why steps={item.working} />}
    </section>
  );
}

interface PrintedProps {
  words: TableWords | undefined;
  working?: StepRecord[];
  /** A last cell for each row, by its number. */
  action?(row: number): ComponentChildren;
  children?: ComponentChildren;
  footer?: ComponentChildren;
}

export function Printed({ words, working, action, children, footer }: PrintedProps) {
  if (!words) return null;
  const [headings, ...rows] = words.rows;
  return (
    <section class="card stack printed">
      <h3>{words.title}</h3>
      <Notes lines={words.lines} />
      {children}
      {headings && (
        <table>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
              {action && <td />}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
                {action && <td>{action(row)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Notes lines={words.notes} />
      <Why steps={working} />
      {footer}
    </section>
  );
}

function Why({ steps }: { steps: StepRecord[] | undefined }) {
  if (!steps?.length) return null;
  return (
    <details>
      <summary class="why">Why?</summary>
      <Working steps={steps} />
    </details>
  );
}
