// How far this browser is in the lessons, and whether it is still to be offered them.

import { recall, remember } from "./storage.js";

/** The fewest moves in which a lesson was done, or 0. @param {Protocol.Lesson} lesson */
export const bestAt = (lesson) => Number(recall(`lesson:${lesson.id}`)) || 0;

/** @param {Protocol.Lesson} lesson @param {number} moves */
export const noteDone = (lesson, moves) =>
  remember(`lesson:${lesson.id}`, String(Math.min(moves, bestAt(lesson) || moves)));

/** Whoever first comes without a token is a newcomer, until they have taken or passed over the offer. */
export function noteArrival() {
  if (!recall("newcomer") && !recall("token")) remember("newcomer", "true");
}

export const isNewcomer = () => recall("newcomer") === "true";

export const noteOffered = () => remember("newcomer", "false");
