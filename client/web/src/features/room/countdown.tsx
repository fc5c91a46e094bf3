// The seconds before a race.

import { counted, PlayerName } from "../../ui";
import { UnratedNote } from "../standings";
import { dealName } from "../starting";
import type { InRace } from "./notes";
import { LeaveButton } from "./seats";

const MOST_NAMED = 4;

export function Countdown({ room, race }: InRace) {
  const { players, tournament, unrated } = room.state;
  const names = players.map((player, n) => [n > 0 && <span class="muted">vs</span>, <PlayerName player={player} />]);
  return (
    <>
      {tournament && <p class="eyebrow">{dealName(room.state)}</p>}
      <h1>{race.game.title}</h1>
      <p class="versus">{players.length > MOST_NAMED ? counted(players.length, "player") : names}</p>
      <p class="number" role="timer" aria-live="assertive">
        {Math.ceil(race.startsIn / 1000) || "Go"}
      </p>
      <p class="muted">{race.game.summary}.</p>
      <UnratedNote why={unrated} />
      {room.me && !room.state.practice && <LeaveButton room={room} kind="quiet small" />}
    </>
  );
}
