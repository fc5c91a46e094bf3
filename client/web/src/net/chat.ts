// The lines of one room's or tournament's chat, and whom this browser has muted.

import { reactive } from "./reactive";
import { listAt, remember } from "./storage";

const MOST_LINES = 200;
const MOST_MUTED = 500;

export const mutedPlayers = (): string[] => listAt<string>("muted");

export function setMuted(player: string, muted: boolean) {
  const others = mutedPlayers().filter((id) => id !== player);
  remember("muted", JSON.stringify((muted ? [player, ...others] : others).slice(0, MOST_MUTED)));
}

export class Chat {
  /** Oldest first. */
  @reactive accessor lines: Protocol.SaidEvent[] = [];

  /** A line may come late, or twice. */
  take(line: Protocol.SaidEvent) {
    const others = this.lines.filter(({ number }) => number !== line.number);
    this.lines = [...others, line].sort((a, b) => a.number - b.number).slice(-MOST_LINES);
  }
}
