// A room that is no longer open to this page, and where to go from there.

import type { ComponentChildren } from "preact";
import { type Room, session, visitTo } from "../../net";
import { GAMES } from "../../rules";
import { dayName, LinkButton } from "../../ui";
import { DailyPlace } from "../daily";
import { EarlierResult } from "./notes";

const Links = ({ children }: { children?: ComponentChildren }) => (
  <div class="actions">
    {children}
    <LinkButton href="#/">Back to the lobby</LinkButton>
  </div>
);

const way = (path: string, label: string, kind = "primary") => (
  <LinkButton href={`#/${path}`} kind={kind}>
    {label}
  </LinkButton>
);

/** For a page that was in the room until it closed, or until its player was removed. */
export function Gone({ room }: { room: Room }) {
  const { quick, game, tournament, daily } = room.state;
  return (
    <>
      <h1>{room.gone}</h1>
      <EarlierResult room={room} race={room.race} />
      <Links>
        {quick && room.me && way(`quick/${game}`, "Search again")}
        {tournament && way(`t/${tournament}`, "Back to the table")}
        {daily && way(`daily/${daily}`, "See the daily")}
      </Links>
    </>
  );
}

/** For the link of a room that the server does not have. */
export function Closed({ code }: { code: string }) {
  const [visit, { me }] = [visitTo(code), session];
  const game = GAMES.get(visit?.game ?? "");
  if (visit?.daily && game && me)
    return (
      <div class="page narrow centred closed">
        <h1>This daily is over</h1>
        <p class="muted">
          {game.title}, {dayName(visit.daily)}. Its room has closed, and its score stands.
        </p>
        <DailyPlace key={me} game={game} day={visit.daily} player={me} />
        <Links />
      </div>
    );
  if (visit && !visit.daily)
    return (
      <div class="page narrow centred closed">
        <h1>Room {code} has closed</h1>
        <Links>
          {visit.quick && way(`quick/${visit.game}`, "Search again")}
          {way(`replay/${visit.race}`, "See its last race", visit.quick ? "" : "primary")}
        </Links>
      </div>
    );
  return (
    <div class="page narrow centred closed">
      <h1>Room {code} is not open</h1>
      <p class="muted">
        Check the code. A room closes soon after its players go, and a daily’s room after its attempt.
      </p>
      <Links>
        {me && way(`player/${me}`, "Your results")}
        {way("daily", "Dailies", "")}
      </Links>
    </div>
  );
}
