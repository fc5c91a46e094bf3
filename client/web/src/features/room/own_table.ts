// Plays the moves of the player's own table in their seat, and says what came of each.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type OwnSeat, preferred, type Race, type Refused } from "../../net";
import { cardName, FACE_DOWN, IllegalMove } from "../../rules";
import { usePlayableTable } from "../../table";
import { tellOfLostMoves } from "../starting";

const HOME_EVERY_MS = 70;

/** The move that was just made, for a screen reader. */
function spoken(move: Move, { shown }: OwnSeat) {
  const [[, card], [, target], top] = [shown.trail.at(-1) ?? [], move.split("-"), shown.waste.at(-1)];
  if (move === "draw") return top && top !== FACE_DOWN ? `Drew ${cardName(top)}` : "";
  if (card && target) return `${cardName(card)} to ${target === "f" ? "a foundation" : `pile ${target}`}`;
  return { undo: "Undone", redeal: "Waste turned over" }[move] ?? "";
}

/** `refusal` is why the last move was not made, and `narration` is the last thing that happened. */
export function useOwnTable(race: Race, own: OwnSeat) {
  const [refusal, refuse] = useState("");
  // A move is put into words as it is drawn, because a drawn card is known only once the server has answered.
  const [news, tell] = useState<{ text?: string; move?: Move; seq?: number }>({});
  const [homeTimer, toldOfLoss] = [useRef(0), useRef(false)];
  const input = usePlayableTable(race.game, { play, refuse, narrate: (text) => tell({ text }) });
  useLayoutEffect(() => () => clearTimeout(homeTimer.current), []);

  function play(moves: Move[]) {
    clearTimeout(homeTimer.current);
    try {
      for (const move of moves) own.play(move, turnedDown);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      return refuse(error.message);
    } finally {
      input.table.setOff(own.shown); // The next tap or key is judged by the table, and may come before a redraw.
    }
    const move = moves.at(-1);
    refuse("");
    tell({ move, seq: own.seq });
    // Not after an undo, which would only be made again.
    if (move !== "undo") homeTimer.current = setTimeout(sendHome, HOME_EVERY_MS);
  }

  function sendHome() {
    const move = preferred("autoHome") && race.playing && own.shown.safeMove();
    // It waits while a card is picked up, or that card could go before the player has said where.
    if (move && input.held) homeTimer.current = setTimeout(sendHome, HOME_EVERY_MS);
    else if (move) input.sendHome(move);
  }

  function turnedDown({ code, message }: Refused) {
    // A notice outlasts the table, and the first refusal of a batch is the one that has the reason.
    if (own.overdue && !toldOfLoss.current) tellOfLostMoves(own.overdue, message);
    toldOfLoss.current = own.overdue > 1;
    if (code !== "not_playing") refuse(message);
  }

  return { input, refusal, narration: news.move && news.seq === own.seq ? spoken(news.move, own) : news.text };
}
