// Leaderboards: a day's, a week's, a month's, all time's, and the ratings. The address holds every
// choice, down to the page, so that Back and a shared link show the same rows.

import { ask, session, type Topic, useData } from "../../net";
import { GAMES } from "../../rules";
import {
  Button,
  Calendar,
  counted,
  go,
  type Options,
  Pending,
  route,
  Select,
  spanName,
  Tabs,
  useLanding,
  useTitle,
} from "../../ui";
import { Explanations } from "../games";
import { BoardTable } from "./board_table";

const PAGE_ROWS = 20;
const PERIODS: Options<Protocol.Leaderboard["period"]> = [
  ["day", "Day"],
  ["week", "Week"],
  ["month", "Month"],
  ["all", "All time"],
  ["ratings", "Ratings"],
];
const LEAGUES: Options<Protocol.Leaderboard["board"]> = [
  ["people", "People"],
  ["bots", "Bots"],
];

/** An address is typed and pasted, so a choice that is none of these counts as not made. */
const among = <Value extends string>(options: Options<Value>, wanted: string | null) =>
  options.find(([value]) => value === wanted?.toLowerCase())?.[0];

const validDay = (day: string | null) => (day && new Date(day).toJSON()?.slice(0, 10) === day ? day : null);

type Facts = Awaited<ReturnType<typeof load>>;

/** Unless the address says otherwise, this is the board and the page that hold the player's own row. */
async function load() {
  const { query, parts } = route.value;
  const [period, cursor] = [among(PERIODS, query.get("period")) ?? "day", query.get("page")];
  const dailies = await session.dailies(validDay(query.get("day")));
  const games = period === "ratings" ? [...GAMES.keys()] : dailies.games.map((status) => status.game);
  const game = games.includes(parts[0]) ? parts[0] : (games[0] ?? "german");
  const status = dailies.games.find((each) => each.game === game);
  const flagged = period === "day" && Boolean(status?.mine?.flagged);
  const board = among(LEAGUES, query.get("board")) ?? (flagged || session.player?.bot ? "bots" : "people");
  const read = (where = {}) =>
    ask("leaderboard", { game, period, board, day: dailies.day, limit: PAGE_ROWS, ...where });
  let page = await read(cursor && cursor !== "top" ? { cursor } : {});
  if (!cursor && page.mine && !page.rows.some((row) => row.player === session.me))
    page = await read({ around: session.me });
  return { dailies, games, page, flagged, open: status?.sealed === false };
}

const topicsOf = ({ page }: Facts): Topic[] => [page.period === "ratings" ? "ratings" : "dailies"];

/** Go to the address with these choices changed. A null drops a choice, and any change drops the page. */
function turnTo(game: string, change: Record<string, string | null> = {}, how = { replace: true }) {
  const choices = Object.entries({ ...Object.fromEntries(route.value.query), page: null, ...change });
  const kept = choices.flatMap(([name, value]) => (value ? [[name, value]] : []));
  go(`/leaders/${game}?${new URLSearchParams(kept)}`, how);
}

function Heading({ dailies, page: { game, period, day, total } }: Facts) {
  const dated = period !== "all" && period !== "ratings";
  const span = dated ? spanName(day, period) : { all: "All time", ratings: "Quick matches" }[period];
  return (
    <header class="heading">
      <h2>
        {span} <span class="muted">{counted(total, "player")}</span>
      </h2>
      {dated && (
        <Calendar
          dailies={dailies}
          unit={period}
          choose={(to, how) => turnTo(game, { day: to === dailies.today ? null : to }, how)}
        />
      )}
    </header>
  );
}

function Pager({ game, day, board, mine, previous, next }: Protocol.Leaderboard) {
  // A cursor belongs to one board, which must stay the same after midnight or a change of player.
  const turn = (page: string | null) => () => turnTo(game, { day, board, page }, { replace: false });
  return (
    <div class="actions pager">
      <Button kind="small" action={turn("top")} disabled={!previous}>
        Top
      </Button>
      {mine && (
        <Button kind="small" action={turn(null)}>
          Around me
        </Button>
      )}
      <Button kind="small" action={turn(previous)} disabled={!previous}>
        Higher
      </Button>
      <Button kind="small" action={turn(next)} disabled={!next}>
        Lower
      </Button>
    </div>
  );
}

export function LeadersScreen() {
  const data = useData(topicsOf, load);
  useTitle("Leaderboards");
  useLanding(route.value.query.has("page") ? "" : "tr.mine");
  if (!data.value) return <Pending of={data} />;
  const { games, page, open, flagged } = data.value;
  const { game, board, period } = page;
  const titles = games.map((name) => [name, GAMES.get(name)?.title ?? name] as const);
  const absence = flagged ? "Your result is flagged, so it is on the bots’ board" : page.unranked;
  const anyFlagged = flagged || page.rows.some((row) => row.flagged);
  return (
    <div class="page medium">
      <h1>Leaderboards</h1>
      <div class="filters">
        <Select label="Game" options={titles} chosen={game} choose={turnTo} />
        <Tabs label="League" options={LEAGUES} chosen={board} choose={(board) => turnTo(game, { board })} />
        <Tabs label="Period" options={PERIODS} chosen={period} choose={(period) => turnTo(game, { period })} />
      </div>
      <section class="panel">
        <Heading {...data.value} />
        <div class="stack snug">
          <BoardTable page={page} open={open} />
          {page.unranked && <p class="muted">{absence}.</p>}
          {(page.previous || page.next) && <Pager {...page} />}
          <Explanations topics={[period === "ratings" ? "ratings" : "points", anyFlagged && "flagged"]} />
        </div>
      </section>
    </div>
  );
}
