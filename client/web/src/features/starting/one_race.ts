// Keeps a player from ending up in two races by accident.

import { type Room, session } from "../../net";
import { gameNamed } from "../../rules";
import { choice, go } from "../../ui";
import { namedToPlay } from "../account";
import { raceName } from "./wording";

/** What the player is doing already, and what will become of it. */
function clashOf(search?: string): { title: string; outcome: string; room?: Room } | null {
  const [running] = session.racing;
  if (running) {
    const outcome = "Its clock will not stop, and if you go on you will be in two races at once.";
    return { title: `${raceName(running)} is still running`, outcome, room: running };
  }
  const searched = session.otherTabs.searchedGame;
  if (searched && searched !== search) {
    const outcome = search ? "This search will replace it." : "That search will end when this race begins.";
    return { title: `Another tab is finding you a ${gameNamed(searched).title} rival`, outcome };
  }
  const promised = session.seats.find((room) => room.state.phase === "lobby" && room.me?.ready && !room.state.practice);
  if (!promised) return null;
  const outcome = "Once another race of yours begins, you are no longer ready there.";
  return { title: `You are ready in room ${promised.code}`, outcome, room: promised };
}

/**
 * Resolves to whether the player has a name and, told of any race or search of theirs, wants to begin another.
 * @param search The game, if what begins is a search.
 */
export async function readyToBegin(search?: string) {
  if (!(await namedToPlay())) return false;
  const clash = clashOf(search);
  if (!clash) return true;
  const { title, outcome, room } = clash;
  const answer = await choice(title, outcome, [
    ["", "Cancel"],
    ["start", "Start anyway"],
    room !== undefined && ["back", "Go back to it", "primary"],
  ]);
  if (room && answer === "back") go(`/r/${room.code}`);
  return answer === "start";
}
