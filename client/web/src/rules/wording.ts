// A move and the end of a game, in words.

import type { Board } from "./board";
import { cardLabel } from "./cards";

const ENDINGS: Record<string, string> = { won: "won", lost: "no moves", done: "stopped", timeout: "out of time" };

type Ended = { status: string; unplayed?: boolean; disqualified?: boolean };

/** Why a row counts for nothing, if it does not count. */
export const noResult = ({ unplayed, disqualified }: Ended) =>
  disqualified ? "disqualified" : unplayed ? "did not play" : null;

export const ending = (row: Ended) => noResult(row) ?? ENDINGS[row.status] ?? row.status;

/** `7♠ from pile 3 to pile 9`, given the board before the move. */
export function spokenMove(board: Board, move: Move) {
  const [source, target] = move.split("-");
  const card = target && board.cardsAt(source).at(-1);
  const place = (name: string) => ({ w: "the waste", f: "a foundation" })[name] ?? `pile ${name}`;
  return card ? `${cardLabel(card)} from ${place(source)} to ${place(target)}` : move[0].toUpperCase() + move.slice(1);
}
