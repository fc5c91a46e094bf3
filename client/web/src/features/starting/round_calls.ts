// Takes an entrant into each round, and warns one who is elsewhere that a round is near or was missed,
// or that they are disqualified.

import { effect, signal, untracked } from "@preact/signals";
import { type Room, session } from "../../net";
import { counted, go, notify, route } from "../../ui";
import { shownRoom } from "./alerts";

// After this, the player has had time to choose another screen, and only the bar leads to the round.
const FRESH_MS = 5000;

/** Whether the screen shows a race in which the player's own game has not ended. */
const playing = () => session.racing.some((room) => room === shownRoom());

/** Whether the screen is this tournament's page, or one of its rooms. */
const shows = (tournament: string) =>
  route.value.name === "t" ? route.value.code === tournament : shownRoom()?.state.tournament === tournament;

/** Go to a round that has begun, if that interrupts no other race. */
function enter(room: Room, tournament: string) {
  if (playing() || shownRoom() === room) return;
  const fresh = (room.race?.ownTime ?? 0) < FRESH_MS && !document.hidden && route.value.name !== "overlay";
  const replace = shownRoom()?.state.tournament === tournament;
  if (fresh || shows(tournament)) go(`/r/${room.code}`, { replace });
}

export function answerRoundCalls() {
  /** The tournament of each round's room. A call comes again after each reconnection, and may come before its room. */
  const calls = signal<Record<string, string>>({});
  const answered = new Set<string>();
  session.on("round", ({ room, tournament }) => {
    calls.value = { ...calls.value, [room]: tournament };
  });
  effect(() => {
    for (const room of session.racing) {
      const tournament = calls.value[room.code];
      if (!tournament || answered.has(room.code)) continue;
      answered.add(room.code);
      untracked(() => enter(room, tournament));
    }
  });

  const toldOfRuling = new Set<string>();
  session.on("tournament", ({ view: { tournament, name, you } }) => {
    if (you?.status !== "disqualified") toldOfRuling.delete(tournament);
    else if (!toldOfRuling.has(tournament)) {
      toldOfRuling.add(tournament);
      if (!shows(tournament)) notify(`You have been disqualified from “${name}”.`);
    }
  });
  session.on("round_soon", ({ tournament, name, deal, starts_in_ms }) => {
    const news = `Round ${deal} of “${name}” starts in ${counted(Math.ceil(starts_in_ms / 1000), "second")}.`;
    if (playing()) notify(`${news} It will not wait for this game.`);
    else if (!shows(tournament)) notify(news);
  });
  session.on("round_missed", ({ name, deal }) =>
    notify(`Round ${deal} of “${name}” has begun without you. You can play its deal once it has ended.`),
  );
}
