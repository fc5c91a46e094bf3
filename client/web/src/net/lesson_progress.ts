// How far this browser is in the lessons, and whether it is still to be offered them.

import { recall, remember } from "./storage";

/** The fewest moves in which a lesson was done, or 0. */
export const bestAt = (lesson: Protocol.Lesson) => Number(recall(`lesson:${lesson.id}`)) || 0;

export const noteDone = (lesson: Protocol.Lesson, moves: number) =>
  remember(`lesson:${lesson.id}`, String(Math.min(moves, bestAt(lesson) || moves)));

/** Whoever first comes without a token is a newcomer, until they have taken or passed over the offer. */
export function noteArrival() {
  if (!recall("newcomer") && !recall("token")) remember("newcomer", "true");
}

export const isNewcomer = () => recall("newcomer") === "true";

export const noteOffered = () => remember("newcomer", "false");
