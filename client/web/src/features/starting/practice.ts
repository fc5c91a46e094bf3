// Begins a practice game, without losing a half-played one.

import { ask, noteOffered, type Room, session } from "../../net";
import { gameNamed } from "../../rules";
import { choice, counted, go } from "../../ui";
import { named } from "../account";

type From = Pick<Protocol.Requests["create"], "from_race" | "player" | "from_move" | "day">;

const movesAtStake = ({ race }: Room) => (race?.playing && race.own?.confirmed.state.seq) || 0;

const askAbout = (room: Room) =>
  choice(
    `You have a half-played ${gameNamed(room.state.game).title} game`,
    `It has ${counted(movesAtStake(room), "move")}. A game that you keep waits on the home page for a week.`,
    [
      ["give up", "Give it up", "danger"],
      ["keep", "Keep both"],
      ["back", "Go back to it", "primary"],
    ],
  );

/** It takes the place of earlier ones that are over or untouched. Half-played ones of other games are kept. */
export async function practise(game: string, from: From = {}) {
  noteOffered();
  if (!(await named())) return;
  await ask("ping"); // Its reply is queued behind the boards of the player's earlier games.
  const earlier = session.seats.filter((room) => room.state.practice);
  const spent = earlier.filter((room) => !movesAtStake(room));
  const begun = earlier.findLast((room) => room.state.game === game && movesAtStake(room));
  if (begun) {
    const answer = await askAbout(begun);
    if (answer === "back") go(`/r/${begun.code}`);
    if (answer === "give up") spent.push(begun);
    else if (answer !== "keep") return;
  }
  const room = await session.create({ game, practice: true, ...from });
  go(`/r/${room.code}`);
  await Promise.all(spent.map((old) => ask("leave", { room: old.code }).catch(() => {})));
}
