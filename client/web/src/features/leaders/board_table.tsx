// A page of a leaderboard.

import "./leaders.css";
import { session } from "../../net";
import { Grid, PlayerLink, raceTime, Tag } from "../../ui";
import { ReportResult } from "../reporting";

const name = (row: Protocol.Leader) => [<PlayerLink row={row} />, row.flagged && <Tag>flagged</Tag>];

const replayLink = (row: Protocol.Leader) => (
  <a href={`#/replay/${row.race}`} class="replay-link" aria-label="Replay">
    <span>Replay</span>
  </a>
);

/** `open` is whether the day's records are. */
export function BoardTable({ page: { rows, period }, open }: { page: Protocol.Leaderboard; open: boolean }) {
  if (!rows.length) return <p class="empty">Nobody is on this board.</p>;
  const daily = period === "day";
  return (
    <div>
      <Grid
        rows={rows}
        keyOf={(row) => row.player}
        mine={session.me}
        columns={[
          ["#", "figure tight", (row) => row.rank],
          ["Player", "wide", name],
          daily && ["Cards", "figure", (row) => row.score],
          daily && ["Time", "figure", (row) => raceTime(row.time_ms ?? 0)],
          !daily && ["Played", "figure", (row) => row.played],
          !daily && ["Wins", "figure", (row) => row.wins],
          [period === "ratings" ? "Rating" : "Points", "figure", (row) => row.points],
          daily && open && ["", "", replayLink],
        ]}
      />
      {daily && <ReportResult rows={rows} />}
    </div>
  );
}
