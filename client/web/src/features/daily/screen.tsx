// The daily challenges: today's, and the archive.

import { ask, type Day, session, useData } from "../../net";
import { GAMES } from "../../rules";
import { Calendar, dayName, go, Pending, route, useTitle } from "../../ui";
import { KeyReminder } from "../account";
import { Explanations } from "../games";
import { BoardTable } from "../leaders";
import { BotMarks } from "./bot_marks";
import { CardNotes, DailyCard } from "./card";

const TOP_ROWS = 10;

/** A shared result's link names a game where the archive's names a day. */
const gameInAddress = () => GAMES.get(route.value.parts[0]?.toLowerCase());

async function load() {
  const only = gameInAddress();
  const all = await session.dailies(only ? null : route.value.parts[0]);
  const games = all.games.filter(({ game }) => !only || game === only.name);
  const tops = await Promise.all(games.map(({ game }) => ask("leaderboard", { game, day: all.day, limit: TOP_ROWS })));
  return { dailies: { ...all, games }, tops };
}

function Heading(dailies: Day) {
  const current = dailies.day === dailies.today;
  const reset = new Date(dailies.resets_at).toLocaleTimeString(undefined, { timeStyle: "short" });
  // With no day in its address, the page turns over at midnight.
  const pathOf = (day: string) => (day === dailies.today ? "/daily" : `/daily/${day}`);
  return (
    <header class="heading">
      <div>
        <h1>{current ? "Today’s challenge" : dayName(dailies.day)}</h1>
        <p class="muted">
          {current
            ? `One deal for everybody, and one attempt. New cards at ${reset} your time.`
            : "From the archive. Practice is not ranked."}
        </p>
      </div>
      <Calendar dailies={dailies} unit="day" choose={(day, how) => go(pathOf(day), how)} />
    </header>
  );
}

export function DailyScreen() {
  const data = useData(["dailies"], load);
  const only = gameInAddress();
  useTitle(only ? `${only.title} daily` : "Daily");
  if (!data.value) return <Pending of={data} />;
  const { dailies, tops } = data.value;
  const panels = dailies.games.map((status, n) => (
    <section class="panel" key={status.game}>
      <DailyCard dailies={dailies} status={status} />
      {status.dealt && (
        <>
          <BotMarks {...status} />
          <BoardTable page={tops[n]} open={!status.sealed} />
          <a href={`#/leaders/${status.game}?day=${dailies.day}`}>The whole leaderboard</a>
        </>
      )}
    </section>
  ));
  return (
    <div class="page">
      <Heading {...dailies} />
      <div class="columns">
        {panels.length ? panels : <p class="empty">There is no {only?.title} daily for this day.</p>}
      </div>
      {only && <a href="#/daily">All of today’s dailies</a>}
      {panels.length > 0 && (
        <div class="stack snug">
          <Explanations topics={["points"]} />
          <CardNotes {...dailies} />
        </div>
      )}
      <KeyReminder />
    </div>
  );
}
