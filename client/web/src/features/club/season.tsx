// A club's season: its table, how the leaders' points grew, and its evenings.

import { session } from "../../net";
import { counted, Grid, LineChart, MOST_LINES, PlayerLink, Select } from "../../ui";
import { standingOf, TournamentLine } from "../tournament";
import { type Club, useShortened } from "./parts";

const ROWS_AT_FIRST = 10;
const EVENINGS_AT_FIRST = 5;
const POINTS =
  "A tournament of three or more people gives each 10 points, and up to 100 more for the share of rivals they finished above.";

const dateOf = (timestamp: string) => new Date(timestamp).toLocaleDateString(undefined, { dateStyle: "medium" });

/** The leaders, with the viewer in the last line if they are further down. */
function PointsChart({ rows, tournaments }: Protocol.Season) {
  const charted = rows.slice(0, MOST_LINES);
  const mine = rows.find(({ player }) => player === session.me);
  if (mine && !charted.includes(mine)) charted[MOST_LINES - 1] = mine;
  const top = rows[0].points;
  const point = (total: number, n: number) => `L${(100 * (n + 1)) / tournaments.length} ${100 - (100 * total) / top}`;
  return (
    <LineChart
      players={charted.map(({ name }) => ({ name, bot: false }))}
      paths={charted.map(({ totals }) => `M0 100${totals.map(point).join("")}`)}
      label="Each leader’s points after each evening"
      top={top}
      from="Start"
      to={`Evening ${tournaments.length}`}
    />
  );
}

export function Season({ view: { season, seasons }, showSeason }: Club) {
  const { number, started_at, ended_at, best, rows } = season;
  const { shown, more } = useShortened(rows, ({ player }, n) => n < ROWS_AT_FIRST || player === session.me);
  const options = Array.from(
    { length: seasons },
    (_, n) => [String(seasons - n), n ? `Season ${seasons - n}` : "This season"] as const,
  );
  const choose = (chosen: string) => showSeason(Number(chosen) === seasons ? null : Number(chosen));
  return (
    <section class="panel" aria-label="Season">
      <header class="heading">
        <h2>
          Season {number}{" "}
          <span class="muted">
            {ended_at ? `${dateOf(started_at)} to ${dateOf(ended_at)}` : `since ${dateOf(started_at)}`}
          </span>
        </h2>
        {seasons > 1 && <Select label="Season" options={options} chosen={String(number)} choose={choose} />}
      </header>
      {rows.length ? (
        <div class="columns">
          <div class="stack snug">
            <Grid
              rows={shown}
              keyOf={(row) => row.player}
              mine={session.me}
              columns={[
                ["#", "figure tight", (row) => row.rank],
                ["Member", "wide", (row) => <PlayerLink row={row} />],
                ["Played", "figure", (row) => row.played],
                ["Points", "figure", (row) => row.points],
              ]}
            />
            {more}
          </div>
          <PointsChart {...season} />
        </div>
      ) : (
        <p class="empty">
          {ended_at ? "No tournament counted." : "The table fills when the first tournament finishes."}
        </p>
      )}
      <p class="note">
        {POINTS}
        {best && ` Each member’s total is that of their best ${counted(best, "tournament")}.`}
      </p>
    </section>
  );
}

/** The season's finished tournaments, with the latest first. Only the latest have summaries, and not all gave points. */
function evenings({ tournaments, season }: Protocol.ClubView) {
  const scored = new Map(season.tournaments.map((each) => [each.tournament, each]));
  const summaries = new Map(
    tournaments.filter(({ phase }) => phase === "finished").map((each) => [each.tournament, each]),
  );
  const all = [...scored.values(), ...[...summaries.values()].filter(({ tournament }) => !scored.has(tournament))];
  all.sort((a, b) => (b.finished_at ?? "").localeCompare(a.finished_at ?? ""));
  return all.map(({ tournament: code, name, finished_at }) => {
    const [own, day] = [summaries.get(code), dateOf(finished_at ?? "")];
    // The isolates keep a right-to-left name from reordering what is beside it.
    const winners = scored
      .get(code)
      ?.winners.map((each) => `\u2068${each}\u2069`)
      .join(", ");
    const facts = own?.rank ? `${day} · ${standingOf(own)}` : day;
    return { code, name, standing: winners ? `Won by ${winners}` : "Finished", facts, verb: "Result" };
  });
}

export function PastEvenings(view: Protocol.ClubView) {
  const { shown, more } = useShortened(evenings(view), (_, n) => n < EVENINGS_AT_FIRST);
  return (
    <section class="panel" aria-label="Past evenings">
      <h2>{view.seasons > 1 ? `The evenings of season ${view.season.number}` : "Past evenings"}</h2>
      {shown.length ? (
        <ul class="lines">
          {shown.map((line) => (
            <TournamentLine key={line.code} {...line} />
          ))}
        </ul>
      ) : (
        <p class="empty">None has been played.</p>
      )}
      {more}
    </section>
  );
}
