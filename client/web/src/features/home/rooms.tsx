// What is going on now: the player's own games, who is waiting for a match, and the public rooms.

import type { ComponentChildren } from "preact";
import { type Room, session, useRooms } from "../../net";
import { GAMES } from "../../rules";
import { Button, Form, go, LinkButton, nameOf, pathOfCodeOrLink, Submit, TextBox } from "../../ui";
import { namedToPlay } from "../account";
import { PHASES, roomName } from "../starting";

/** The isolates keep a right-to-left name from reordering what is beside it. */
const isolated = (name: string) => `\u2068${nameOf({ name })}\u2069`;

const GameLine = ({ game, facts, children }: { game: string; facts: unknown[]; children: ComponentChildren }) => (
  <li>
    <div>
      <strong>{GAMES.get(game)?.title ?? game}</strong>
      <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
    </div>
    {children}
  </li>
);

const Return = ({ room }: { room: string }) => (
  <LinkButton href={`#/r/${room}`} kind="primary small">
    Return
  </LinkButton>
);

const ownLine = ({ code, state }: Room) => (
  <GameLine key={code} game={state.game} facts={[roomName(state), state.practice ? "No clock" : PHASES[state.phase]]}>
    <Return room={code} />
  </GameLine>
);

export function OwnGames() {
  const open = [...session.seats.filter(({ state }) => state.phase !== "finished"), ...session.hosted];
  if (!open.length) return null;
  return (
    <section class="panel">
      <h2>Your games</h2>
      <ul class="lines">{open.map(ownLine)}</ul>
    </section>
  );
}

function WayIntoRoom({ room, phase, seated, seats }: Protocol.RoomSummary) {
  if (session.seats.some(({ code }) => code === room)) return <Return room={room} />;
  if (phase !== "lobby" || seated >= seats)
    return (
      <LinkButton href={`#/watch/${room}`} kind="small">
        Watch
      </LinkButton>
    );
  const join = async () => (await namedToPlay()) && go(`/r/${(await session.join(room)).code}`);
  return (
    <Button action={join} kind="small">
      Join
    </Button>
  );
}

function roomLine(room: Protocol.RoomSummary) {
  const others = room.seated - room.players.length;
  const who = room.players.map(isolated).join(", ") + (others > 0 ? ` and ${others} more` : "");
  const count = room.phase === "racing" ? `${room.playing} still playing` : `${room.seated} of ${room.seats}`;
  const facts = [who, PHASES[room.phase], count, room.watching && `${room.watching} watching`];
  return (
    <GameLine key={room.room} game={room.game} facts={facts}>
      <WayIntoRoom {...room} />
    </GameLine>
  );
}

/** People meet only people in a quick match, and bots only bots. */
function searcherLine({ name, bot, game, rating }: Protocol.Searcher) {
  const meets = name !== session.player?.name && bot === Boolean(session.player?.bot);
  const facts = [`${isolated(name)}${bot ? " (bot)" : ""} is waiting for a match`, `rating ${rating}`];
  return (
    <GameLine key={`searcher ${name}`} game={game} facts={facts}>
      {meets && (
        <LinkButton href={`#/quick/${game}`} kind="primary small">
          Meet them
        </LinkButton>
      )}
    </GameLine>
  );
}

function RoomList({ rooms, total, searching }: Protocol.RoomList) {
  const live = rooms.filter((room) => room.phase !== "finished");
  if (!live.length && !searching.length)
    return <p class="empty">No public room is open. Start one, and it shows here.</p>;
  // The server lists finished rooms last, so once it has reached them it has left out no live one.
  const cut = total > rooms.length && live.length === rooms.length;
  return (
    <div>
      <ul class="lines">{[...searching.map(searcherLine), ...live.map(roomLine)]}</ul>
      {cut && <p class="muted">Only the first {live.length} are shown.</p>}
    </div>
  );
}

export function LiveRooms() {
  const listing = useRooms();
  return (
    <section class="panel">
      <div class="heading">
        <h2>Live rooms</h2>
        <LinkButton href="#/live" kind="small">
          Watch now
        </LinkButton>
      </div>
      {listing && <RoomList {...listing} />}
      <Form kind="inline" action={({ code }) => go(pathOfCodeOrLink(code))}>
        <TextBox name="code" placeholder="Room code or link" aria-label="Room code or link" />
        <Submit kind="">Open</Submit>
      </Form>
    </section>
  );
}
