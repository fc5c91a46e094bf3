// A player's page.

import "./profile.css";
import { useRef } from "preact/hooks";
import { ask, session, useData } from "../../net";
import { dayName, Grid, Pending, PlayerLink, PlayerName, type Route, useLanding, useTitle } from "../../ui";
import { KeyReminder } from "../account";
import { Explanations } from "../games";
import { ReportName } from "../reporting";
import { GamePanel } from "./game_panel";
import { PastRaces } from "./past_races";

const Rivals = ({ rivals }: { rivals: Protocol.Rival[] }) => (
  <section class="panel">
    <h2>Rivals</h2>
    <Grid
      rows={rivals}
      keyOf={(rival) => rival.player}
      columns={[
        ["Against", "wide", (rival) => <PlayerLink row={rival} />],
        ["Won", "figure", (rival) => rival.wins],
        ["Lost", "figure", (rival) => rival.losses],
        rivals.some((rival) => rival.ties) && ["Tied", "figure", (rival) => rival.ties],
      ]}
    />
  </section>
);

export function ProfileScreen({ parts, query }: Route) {
  const cursor = query.get("page");
  const wanted = useRef(parts[0]);
  const data = useData([`player:${parts[0] ?? session.me}`], async () => {
    const player = wanted.current;
    const [about, history] = await Promise.all([ask("profile", { player }), ask("history", { player, cursor })]);
    wanted.current = about.player; // The address may hold a name, and a name can change.
    return { ...about, history };
  });
  useTitle(data.value?.name);
  useLanding(cursor ? ".history thead" : "");
  if (!data.value) return <Pending of={data} />;
  const { player, name, since, games, rivals, history } = data.value;
  return (
    <div class="page medium">
      <div class="stack">
        <header class="heading">
          <div>
            <h1>
              <PlayerName player={data.value} />
            </h1>
            <p class="muted">Here since {dayName(since)}</p>
          </div>
          <ReportName player={player} name={name} />
        </header>
        {games.length > 0 && (
          <div class="columns">
            {games.map((game) => (
              <GamePanel key={game.game} {...game} />
            ))}
          </div>
        )}
        <Explanations
          topics={[
            games.some((game) => game.rating !== null) && "ratings",
            games.some((game) => game.longest_streak) && "streaks",
          ]}
        />
        {rivals.length > 0 && <Rivals rivals={rivals} />}
      </div>
      {player === session.me && <KeyReminder />}
      <section class="panel">
        <h2>Races</h2>
        <PastRaces history={history} newest={!cursor} />
      </section>
    </div>
  );
}
