// Standings as the table of a result.

import { session } from "../../net";
import { ending, noResult } from "../../rules";
import { Grid, PlayerLink, raceTime, signed } from "../../ui";

/** The wait for drawn cards, if it is long enough to show. */
const creditOf = ({ credit_ms = 0 }: Standing) =>
  credit_ms >= 100 && <span class="credit muted">+{(credit_ms / 1000).toFixed(1)} s</span>;

export const CreditNote = ({ rows }: { rows: Standing[] }) =>
  rows.some(creditOf) ? (
    <p class="muted fine-print">Under a time is the wait for drawn cards, which does not count towards it.</p>
  ) : null;

export function ResultTable({ rows, ratings = [] }: { rows: Standing[]; ratings?: Protocol.RatingChange[] }) {
  function rating(row: Standing) {
    const change = ratings.find(({ player }) => player === row.player);
    return change && `${change.after} (${signed(change.after - change.before)})`;
  }
  return (
    <Grid
      rows={rows}
      keyOf={(row) => row.player}
      mine={session.me}
      columns={[
        rows.length > 1 && ["#", "figure tight", (row) => row.rank],
        ["Player", "wide", (row) => <PlayerLink row={row} />],
        ["Cards", "figure", (row) => (row.unplayed ? "–" : row.score)],
        // A phone has no room for the next column, so this one says when a row does not count.
        ["Time", "figure", (row) => noResult(row) ?? [raceTime(row.time_ms), creditOf(row)]],
        ["Ended", "roomy muted", (row) => !noResult(row) && ending(row)],
        ratings.length > 0 && ["Rating", "figure rating", rating],
      ]}
    />
  );
}
