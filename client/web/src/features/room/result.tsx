// The result of a race, and what can be done next.

import { absolute, isHouse, type Room, session } from "../../net";
import { Button, CopyButton, go, LinkButton, Names, Scroller } from "../../ui";
import { DailyPlace } from "../daily";
import { ReportResult } from "../reporting";
import { CreditNote, ResultTable, standingsOf, UnratedNote, verdict } from "../standings";
import { practise, StartButton } from "../starting";
import { TournamentResult } from "../tournament";
import { type InRace, LapsedNote, PrivateLinkNote, winsOf } from "./notes";
import { RemovalsButton } from "./removals";
import { getReady, SeatButton } from "./seats";

const MOST_NAMED = 6;

const Headline = ({ text }: { text: string }) => (
  <div role="alert">
    <h2>{text}</h2>
  </div>
);

function SearchButton({ room, ...look }: { room: Room; kind?: string; children: string }) {
  function search() {
    go(`/quick/${room.state.game}`);
    return room.leave();
  }
  return room.me && room.state.quick && <Button action={search} {...look} />;
}

/** Who is there for a rematch. */
function Company({ room, race }: InRace) {
  if (room.gone) return <p class="waiting">{room.gone}.</p>;
  const { players } = room.state;
  const people = players.filter(({ bot }) => !bot);
  const line = (label: string, kind: string, named: Named[]) =>
    named.length > 0 && (
      <p class={kind}>
        {label}: {named.length > MOST_NAMED ? named.length : <Names people={named} />}
      </p>
    );
  const [ready, away] = [people.filter(({ ready }) => ready), people.filter(({ away }) => away)];
  const left = race.standings.filter((row) => !players.some(({ id }) => id === row.player));
  return [line("Ready for a rematch", "waiting", ready), line("Away", "muted", away), line("Left", "muted", left)];
}

/** The buttons come before the lines that change, so that they do not move under a finger. */
function Next({ room, race }: InRace) {
  const tally = [...room.state.players.map((player) => ({ player, wins: player.wins })), ...room.leavers];
  return (
    <>
      <div class="actions">
        {room.can("ready") && (
          <Button action={() => getReady(room)} kind="primary">
            Rematch
          </Button>
        )}
        {!room.me && <StartButton room={room} kind="primary" />}
        <SeatButton room={room} />
        <SearchButton room={room}>New rival</SearchButton>
        <LinkButton href={`#/replay/${race.id}`}>Replay</LinkButton>
        <LinkButton href={`#/review/${race.id}`}>Review</LinkButton>
        <CopyButton text={absolute(`replay/${race.id}`)}>Copy challenge link</CopyButton>
        <RemovalsButton room={room} />
      </div>
      <LapsedNote room={room} />
      <PrivateLinkNote room={room} />
      <UnratedNote why={race.unrated} />
      <Company room={room} race={race} />
      {room.state.races > 1 && tally.length <= MOST_NAMED && (
        <ul class="tally" aria-label="Wins in this room">
          {tally.map(winsOf)}
        </ul>
      )}
      {race.ratings.length > 0 && <p class="muted fine-print">{race.game.competition.ratings}</p>}
    </>
  );
}

const Practised = ({ race: { id, game, standings, mine } }: InRace) => (
  <>
    <Headline text={standings[0].status === "won" ? "Solved" : verdict(standings, game, session.me)} />
    <p class="muted">This was practice, so it counts for nothing.</p>
    <div class="actions">
      <LinkButton href={`#/review/${id}`} kind="primary">
        Review
      </LinkButton>
      {mine && <Button action={() => practise(game.name)}>Practise a new deal</Button>}
      <LinkButton href="#/lessons">Lessons</LinkButton>
    </div>
  </>
);

function CalledOff({ room, race }: InRace) {
  // A rival in a terminal can still ask for a rematch, and must not be left waiting unseen.
  const asked = room.can("ready") && room.state.players.some((player) => player.ready);
  return (
    <>
      <Headline text="The match is off" />
      <p class="muted">{race.unrated}. It changes no rating, and is in nobody’s history.</p>
      <div class="actions">
        <SearchButton room={room} kind="primary">
          Search again
        </SearchButton>
        {asked && <Button action={() => getReady(room)}>Rematch</Button>}
      </div>
      {asked && <Company room={room} race={race} />}
    </>
  );
}

function Raced({ room, race }: InRace) {
  const [rows, { daily, one_race }, { mine }] = [standingsOf(race), room.state, race];
  const overtook = (row: Standing) => mine && row.rank < mine.rank && row.time_ms > mine.time_ms;
  const later = rows.filter((row) => mine?.status !== "won" && isHouse({ id: row.player }) && overtook(row));
  return (
    <>
      <Headline text={verdict(rows, race.game, session.me)} />
      {later.length > 0 && (
        <p class="muted">
          <Names people={later} /> played on after your last card. Once no person is playing, a house bot finishes at
          once, and is timed at its usual pace.
        </p>
      )}
      <Scroller kind="scroll" label="Places">
        <ResultTable rows={rows} ratings={race.ratings} />
      </Scroller>
      <CreditNote rows={rows} />
      {!one_race && <Next room={room} race={race} />}
      <ReportResult rows={rows} race={race.id} />
      {daily && <DailyPlace game={race.game} day={daily} player={race.standings[0].player} />}
    </>
  );
}

export function Result({ room, race }: InRace) {
  if (room.state.tournament) return <TournamentResult room={room} race={race} />;
  const Contents = room.state.practice ? Practised : race.calledOff ? CalledOff : Raced;
  return (
    <section class="result" aria-label="Result">
      <Contents room={room} race={race} />
    </section>
  );
}
