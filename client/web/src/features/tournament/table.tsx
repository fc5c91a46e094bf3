// A tournament's table, with a column for each deal. On a phone the deals go under each name.

import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { PAGE_ROWS, type Tournament, TournamentRows } from "../../net";
import { Actions, classes, counted, Form, Panel, Submit, TextBox } from "../../ui";
import { EntrantRow, hasDealPoints, rulingOn } from "./row";
import { joined, type View } from "./wording";

const MOST_COLUMNS_BESIDE_A_NAME = 3;

/** The viewer's own row is always there: in its place, or else before or after the page. */
function linesOf({ mine }: View, { rows, found }: TournamentRows) {
  const lines = rows.map((row) =>
    row.player === mine?.player ? { row: mine, kind: "mine" } : { row, kind: classes(row.player === found && "found") },
  );
  if (!mine || rows.some(({ player }) => player === mine.player)) return lines;
  const apart = { row: mine, kind: "mine apart" };
  return mine.rank !== null && mine.rank <= (rows[0]?.rank ?? Infinity) ? [apart, ...lines] : [...lines, apart];
}

function Crosstable({ tournament, page }: { tournament: Tournament; page: TournamentRows }) {
  const { view } = tournament;
  if (!view.total) return <p class="empty">{view.closed ? "Nobody entered." : "Nobody has entered yet."}</p>;
  const lines = linesOf(view, page);
  // A round that was never held has no column.
  const deals = view.closed && view.format !== "anytime" ? view.deals.slice(0, view.round) : view.deals;
  const points = view.format !== "knockout";
  const rulings = lines.some(({ row }) => tournament.can(rulingOn(row)));
  const crowded = [...deals, points, rulings].filter(Boolean).length > MOST_COLUMNS_BESIDE_A_NAME;
  const heading = (kind: string, text: ComponentChildren) => (
    <th class={kind} scope="col">
      {text}
    </th>
  );
  return (
    <table class={classes(crowded && "crowded")}>
      <thead>
        <tr>
          {heading("", "Player")}
          {points && heading("points", "Points")}
          {deals.map(({ number }) => heading("deal", `${view.format === "anytime" ? "Deal" : "Round"} ${number}`))}
          {rulings && heading("ruling", <span class="unseen">Manage</span>)}
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => (
          <EntrantRow
            key={line.row.player}
            tournament={tournament}
            {...line}
            deals={deals}
            points={points}
            rulings={rulings}
          />
        ))}
      </tbody>
    </table>
  );
}

function Pager({ page, me }: { page: TournamentRows; me?: string }) {
  return (
    <div class="heading">
      <Actions
        small
        kind="pager"
        of={[
          ["Top", () => page.top(), "", { disabled: page.atTop }],
          me && ["Around me", () => page.find(me)],
          ["Higher", () => page.higher(), "", { disabled: page.atTop }],
          ["Lower", () => page.lower(), "", { disabled: page.atEnd }],
        ]}
      />
      <Form kind="inline" action={({ name }) => page.find(name.trim())}>
        <TextBox name="name" placeholder="A player’s name" aria-label="Find a player" />
        <Submit kind="">Find</Submit>
      </Form>
    </div>
  );
}

/** How to read the cells that are shown. */
function legend(view: View, page: TournamentRows) {
  const results = linesOf(view, page).map(({ row }) => row.results);
  const played = view.deals.filter((_, index) => results.some((own) => own[index]));
  return joined([
    played.length && hasDealPoints(view) && !view.blind && "Under the points for a deal are the cards and the time.",
    played.some(({ sealed }) => !sealed) && "Choose an underlined result to replay it.",
    played.some(({ sealed }) => sealed) && "A deal’s replays open once nobody can still play it.",
    view.blind && view.phase !== "finished" && "It is blind, so other people’s results are hidden until then.",
    results.flat().some((result) => result?.flagged) &&
      "⚑ marks a pace that no person can keep. The result counts unless an official rules otherwise.",
  ]);
}

export function TablePanel({ tournament }: { tournament: Tournament }) {
  const page = useMemo(() => new TournamentRows(tournament), []);
  useSignalEffect(() => page.update());
  const { view } = tournament;
  return (
    <Panel title="Table" aside={counted(view.total, "player")} kind="standings">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard can scroll only what it can reach. */}
      <section class="crosstable" aria-label="The table" tabIndex={0}>
        <Crosstable tournament={tournament} page={page} />
      </section>
      {view.total > PAGE_ROWS && <Pager page={page} me={view.mine?.player} />}
      <p class="note">{legend(view, page) || null}</p>
    </Panel>
  );
}
