// A table that keeps all its columns at any width.

import type { ComponentChildren } from "preact";
import { classes } from "./wording";

/** `kind` is `wide` for the column that gives way, `figure`, `tight`, or `roomy` for one that a phone leaves out. */
export type Column<Row> = [heading: string, kind: string, cell: (row: Row) => ComponentChildren];

type Props<Row> = {
  rows: Row[];
  columns: (Column<Row> | false)[];
  /** A row keeps its element, and so its focus, wherever it moves. */
  keyOf: (row: Row) => string | number;
  /** The key of the row to mark as the player's own. */
  mine?: string;
  kind?: string;
};

function headingCell<Row>([heading, kind]: Column<Row>) {
  if (!heading) return <td class={kind} />;
  return (
    <th class={kind} scope="col">
      {heading}
    </th>
  );
}

export function Grid<Row>({ rows, columns, keyOf, mine, kind }: Props<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <div class={classes("sheet", kind)}>
      <table class="grid">
        <thead>
          <tr>{shown.map(headingCell)}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)} class={classes(keyOf(row) === mine && "mine")}>
              {shown.map(([, kind, cell]) => (
                <td class={kind}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
