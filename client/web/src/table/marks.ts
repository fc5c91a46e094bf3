// Points moves out on a table: a ring round the card, a ring round its place, and an arrow between them.

import type { Board } from "../rules";
import { svg } from "./elements";
import type { Plan, Spot } from "./plan";

export type Mark = { move: Move; kind: "advised" | "mistaken" };

/** Where a move begins and ends. A turn of the stock has one spot, and an undo none. */
function spotsOf(plan: Plan, board: Board, move: Move) {
  const [source, target] = move.split("-");
  if (!target) return move === "undo" ? [] : [plan.spot("s")];
  const top = (place: string) => {
    const { length } = board.cardsAt(place);
    return plan.spot(place, Math.max(0, length - 1), length);
  };
  const card = board.cardsAt(source).at(-1) ?? "";
  return [top(source), target === "f" ? plan.spot(`f${board.homeFor(card)}`) : top(target)];
}

/** It bends, so that it does not run along a row of cards. */
function arrow({ width, height }: Plan, spots: Spot[], bend: number) {
  const [from, to] = spots.map(({ x, y, scale = 1 }) => ({ x: x + width * scale * 0.5, y: y + height * scale * 0.7 }));
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const side = dx < 0 ? -bend : bend;
  const via = { x: from.x + dx / 2 - dy * side, y: from.y + dy / 2 + dx * side };
  const back = Math.atan2(via.y - to.y, via.x - to.x);
  const barb = (turn: number) => `${to.x + 13 * Math.cos(back + turn)} ${to.y + 13 * Math.sin(back + turn)}`;
  return `M${from.x} ${from.y}Q${via.x} ${via.y} ${to.x} ${to.y}M${barb(0.5)}L${to.x} ${to.y}L${barb(-0.5)}`;
}

export function markShape(plan: Plan, board: Board, { move, kind }: Mark) {
  const spots = spotsOf(plan, board, move);
  const rings = spots.map(({ x, y, scale = 1 }) =>
    svg("rect", { x: x - 1, y: y - 1, width: plan.width * scale + 2, height: plan.height * scale + 2, rx: 6 }),
  );
  const d = spots.length > 1 && arrow(plan, spots, kind === "advised" ? 0.2 : -0.12);
  const shaft = d ? [svg("path", { class: "edge", d }), svg("path", { d })] : [];
  return svg("g", { class: kind, "data-move": move }, rings, shaft);
}
