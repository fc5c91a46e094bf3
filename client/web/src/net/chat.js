// The lines of one room's or tournament's chat, and whom this browser has muted.

import { listAt, remember } from "./storage.js";

const MOST_LINES = 200;
const MOST_MUTED = 500;

/** @returns {string[]} */
export const mutedPlayers = () => listAt("muted");

/** @param {string} player @param {boolean} muted */
export function setMuted(player, muted) {
  const others = mutedPlayers().filter((id) => id !== player);
  remember("muted", JSON.stringify((muted ? [player, ...others] : others).slice(0, MOST_MUTED)));
}

export class Chat {
  /** Oldest first. @type {Protocol.SaidEvent[]} */
  lines = [];
  /** It grows whenever the lines change. */
  version = 0;

  /** A line may come late, or twice. @param {Protocol.SaidEvent} line */
  take(line) {
    const others = this.lines.filter(({ number }) => number !== line.number);
    this.lines = [...others, line].sort((a, b) => a.number - b.number).slice(-MOST_LINES);
    this.version += 1;
  }
}
