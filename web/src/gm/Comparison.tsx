import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { ComparedRecord, ComparedWords, CompareRecord } from "../engine/client";
import { Notes } from "../widgets/Notice";
import { OpenSheet } from "./OpenSheet";
import { Paged } from "./Paged";

/** The lines that a GM reads to the table. */
export function ReadOut({ summary: [first, ...others] }: CompareRecord) {
  return (
    <div class="stack read-out" aria-live="polite">
      <p>{first}</p>
      <ul>
        {others.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}

type Order = (a: ComparedRecord, b: ComparedRecord) => number;

const { compare: byText } = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const ORDERS: Record<string, Order> = {
  file: () => 0,
  name: (a, b) => byText(a.words?.name ?? "", b.words?.name ?? ""),
  "greatest gain": (a, b) => b.change - a.change,
  "greatest loss": (a, b) => a.change - b.change,
};
const order = signal("file");

export function Characters({ sheets, legend }: CompareRecord) {
  return (
    <>
      {sheets.length > 1 && (
        <label class="row">
          Order by
          <select
            value={order.value}
            onChange={(event) => {
              order.value = event.currentTarget.value;
            }}
          >
            {Object.keys(ORDERS).map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
      )}
      <Paged
        what="characters"
        items={sheets.toSorted(ORDERS[order.value])}
        textOf={({ words, path }) => `${words?.name} ${words?.verdict} ${path}`}
      >
        {(sheet) =>
          sheet.words && <Character key={sheet.words.name} sheet={sheet} words={sheet.words} />
        }
      </Paged>
      <small>{legend}</small>
    </>
  );
}

function Character({ sheet, words }: { sheet: ComparedRecord; words: ComparedWords }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="member" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>{words.name}</b> <span class={`badge ${sheet.verdict}`}>{words.verdict}</span>{" "}
        <span class="change">{words.change}</span> <small>{sheet.path}</small>
      </summary>
      {open && (
        <div class="stack">
          {words.rows.length > 0 && <Attacks {...words} />}
          <Notes lines={words.notes} />
          <p>
            <OpenSheet path={sheet.path} />
          </p>
        </div>
      )}
    </details>
  );
}

/** The last cell is prose, so it goes under the figures with the notes. */
function Attacks({ headings, rows }: ComparedWords) {
  return (
    <table>
      <thead>
        <tr>
          {headings.slice(0, -1).map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {rows.map(({ cells, main, notes }) => {
        const [name, ...figures] = cells.slice(0, -1);
        const prose = [cells.at(-1) ?? "", ...notes].filter(Boolean);
        return (
          <tbody key={cells.join()}>
            <tr class={main ? "main" : undefined}>
              <th scope="row">
                {name}
                {main && " *"}
              </th>
              {figures.map((figure, column) => (
                <td key={column}>{figure}</td>
              ))}
            </tr>
            {prose.length > 0 && (
              <tr>
                <td colSpan={cells.length - 1} class="soft">
                  <Notes lines={prose} />
                </td>
              </tr>
            )}
          </tbody>
        );
      })}
    </table>
  );
}
