// Warns a player in a tournament's round that the round will not wait for them for ever.

/** @import {Race} from "../../net/race" */
/** @import {Room} from "../../net/room" */
/** @import {OwnSeat} from "../../net/seat" */

/**
 * Returns a function that gives the warning, or "" while none is due. It is due once somebody else has
 * ended and half of the room's idle limit has passed without a move.
 * @param {Room} room @param {Race} race @param {OwnSeat} own
 */
export function idleWarning(room, race, own) {
  let [seq, movedAt] = [own.confirmed.state.seq, performance.now()];
  return () => {
    const limit = room.state.idle_limit_s;
    if (own.confirmed.state.seq !== seq) [seq, movedAt] = [own.confirmed.state.seq, performance.now()];
    if (!limit || performance.now() - movedAt < (limit * 1000) / 2) return "";
    const awaited = race.standings.some(({ status }) => status !== "playing");
    return awaited ? `Make a move soon. Others have finished, and a round waits only ${limit} seconds for one.` : "";
  };
}
