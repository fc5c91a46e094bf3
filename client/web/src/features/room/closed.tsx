// A room that is no longer open to this page, and where to go from there.

import type { ComponentChildren } from "preact";
import { type Room, session, visitTo } from "../../net";
import { GAMES } from "../../rules";
import { dayName, LinkButton } from "../../ui";
import { DailyPlace } from "../daily";
import { EarlierResult } from "./notes";

export const CLOSED_PAGE = "page narrow centred closed";

type Props = { title: string; text?: ComponentChildren; children?: ComponentChildren };

const Farewell = ({ title, text, children }: Props) => (
  <>
    <h1>{title}</h1>
    {text}
    <div class="actions">
      {children}
      <LinkButton href="#/">Back to the lobby</LinkButton>
    </div>
  </>
);

const way = (path: string, label: string, kind = "primary") => (
  <LinkButton href={`#/${path}`} kind={kind}>
    {label}
  </LinkButton>
);

/** For a page that was in the room until it closed, or until its player was removed. */
export function Gone({ room, why }: { room: Room; why: string }) {
  const { quick, game, tournament, daily } = room.state;
  return (
    <Farewell title={why} text={<EarlierResult room={room} race={room.race} />}>
      {quick && room.me && way(`quick/${game}`, "Search again")}
      {tournament && way(`t/${tournament}`, "Back to the table")}
      {daily && way(`daily/${daily}`, "See the daily")}
    </Farewell>
  );
}

/** For the link of a room that the server does not have. */
export function Closed({ code }: { code: string }) {
  const [visit, { me }] = [visitTo(code), session];
  const game = GAMES.get(visit?.game ?? "");
  if (visit?.daily && game && me) {
    const about = `${game.title}, ${dayName(visit.daily)}. Its room has closed, and its score stands.`;
    const place = <DailyPlace key={me} game={game} day={visit.daily} player={me} />;
    return <Farewell title="This daily is over" text={[<p class="muted">{about}</p>, place]} />;
  }
  if (visit && !visit.daily)
    return (
      <Farewell title={`Room ${code} has closed`}>
        {visit.quick && way(`quick/${visit.game}`, "Search again")}
        {way(`replay/${visit.race}`, "See its last race", visit.quick ? "" : "primary")}
      </Farewell>
    );
  const advice = "Check the code. A room closes soon after its players go, and a daily’s room after its attempt.";
  return (
    <Farewell title={`Room ${code} is not open`} text={<p class="muted">{advice}</p>}>
      {me && way(`player/${me}`, "Your results")}
      {way("daily", "Dailies", "")}
    </Farewell>
  );
}
