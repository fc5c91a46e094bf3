// Draws one board. It is given whole boards, and works out which cards moved, so a move, an
// undo, a refusal and a jump in a replay all animate the same way.

import { type Board, cardName, cardOf, FACE_DOWN, rankLabel, rankOf, spokenRank } from "../rules";
import { calm, cardSound, counted } from "../ui";
import { type Attributes, html, svg } from "./elements";
import { blankCard, paint, suitSign } from "./faces";
import type { Grip } from "./hand";
import { type Mark, markShape } from "./marks";
import { Plan, placesOf, type Side, SMALL_BELOW, type Spot } from "./plan";

const DEAL_MS = 320;
// A card under so many is not painted. Fewer would not do, as the top ones may still be in flight.
const COVERED_BY = 4;
const FLY = { duration: 180, easing: "ease-out", fill: "backwards" } as const;

type Laid = { card: Card; element: HTMLElement };

export const transformTo = ({ x, y, scale = 1 }: Spot) =>
  `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;

/** Bring a card from there to where it lies. */
function fly(card: HTMLElement, from: Spot, delay = 0) {
  const flight = card.animate([{ transform: transformTo(from), offset: 0 }], { ...FLY, delay });
  // While a finished one is still attached, Chromium runs the card's later moves on the page's own thread.
  flight.onfinish = () => flight.cancel();
  return flight;
}

const isCompact = (plan: Plan, { scale = 1 }: Spot) => plan.width * scale < SMALL_BELOW;

function stacksOf(board: Board): [string, Card[]][] {
  const under = (top: Card | null) => (top ? Array.from({ length: rankOf(top) }, (_, n) => cardOf(n + 1, top[1])) : []);
  return [
    ...board.sources.map((place) => [place, board.cardsAt(place)] as [string, Card[]]),
    ...board.foundations.map((top, n) => [`f${n}`, under(top)] as [string, Card[]]),
  ];
}

/** A place as a screen reader says it, top card first. */
function describe(board: Board, place: string) {
  if (place === "s") return `Stock: ${board.turn === "redeal" ? "empty, redeal" : counted(board.stock, "card")}`;
  if (place === "f") {
    return `Foundations: ${board.foundations.flatMap((top) => (top ? cardName(top) : [])).join(", ") || "empty"}`;
  }
  const [top, ...rest] = board.cardsAt(place).map(cardName).reverse();
  const under = rest.length ? `, on ${rest.join(", ")}` : "";
  if (place === "w") return `Waste: ${top ?? "empty"}${under}`;
  const wanted = board.wants(place) ? `Wants ${spokenRank(board.wants(place))}` : "Full";
  const note = top && board.game.pile_limit ? `. ${counted(rest.length + 1, "card")}. ${wanted}` : "";
  return `Pile ${place}: ${top ?? "empty"}${under}${note}`;
}

export class Table {
  readonly game: Game;
  readonly element: HTMLElement;
  board: Board | null = null;
  plan: Plan | null = null;
  /** What stands for `s`, `w`, `f` and each pile, for the keyboard and a screen reader. */
  places: Map<string, HTMLElement> = new Map();
  #slots: Map<string, HTMLElement> = new Map();
  /** Below each pile of German, the rank that it wants and how many cards it has. */
  #notes: Map<string, HTMLElement> = new Map();
  #stacks: Map<string, Laid[]> = new Map();
  #stockCount = html("span", "count");
  #size: { width: number; height: number } | null = null;
  #marks: Mark[] = [];
  #overlay = svg("svg", { class: "marks", "aria-hidden": true });
  #dealing: Animation[] = [];
  #drawn = new WeakMap<Element, string>();
  #height = 0;
  #picture = "";
  /** Whether all of that picture has been drawn. */
  #whole = false;
  #thumb;

  /** @param thumb The player's side, if the table is their own to play on. */
  constructor(game: Game, label: string, thumb?: Side) {
    this.game = game;
    this.#thumb = thumb;
    const playable = Boolean(thumb);
    this.element = html("div", { class: `table ${playable ? "playable" : ""}`, role: "group", "aria-label": label });
    const unspoken = (kind: string) => html("div", { class: kind, "aria-hidden": true });
    for (const place of placesOf(game)) {
      const [tag, kind]: [string, Attributes] = playable ? ["button", { type: "button" }] : ["div", { role: "img" }];
      this.places.set(place, html(tag, { class: "place", "data-place": place, ...kind }));
      if (place !== "f") this.#slots.set(place, unspoken("slot"));
      if (Number(place)) this.#slots.get(place)?.append(html("span", "number", place));
      if (Number(place) && game.pile_limit) this.#notes.set(place, unspoken("pile-note"));
    }
    for (const [n, suit] of [...game.foundations].entries())
      this.#slots.set(`f${n}`, html("div", "slot", suitSign(suit)));
    this.#slots.get("s")?.append(this.#stockCount);
    this.element.append(...this.#slots.values(), ...this.#notes.values(), ...this.places.values(), this.#overlay);
    new ResizeObserver(() => this.#measure()).observe(this.element);
  }

  show(board: Board) {
    this.setOff(board);
    if (!this.plan || this.#whole) return;
    this.#whole = true;
    this.#layOut(this.plan, board);
    this.#placeCards(this.plan);
  }

  /** Start the cards that have moved on their way. That is all that a move's first frame needs, and `show` does the rest. */
  setOff(board: Board) {
    this.board = board;
    const picture = JSON.stringify([board.piles, board.foundations, board.waste, board.stock]);
    if (!this.#size || picture === this.#picture) return;
    [this.#picture, this.#whole] = [picture, false];
    const lengths = board.piles.map((pile) => pile.length);
    const plan = new Plan(this.game, this.#size.width, this.#size.height, lengths, this.#thumb, this.plan?.width);
    this.plan = plan;
    const dealing = !this.#stacks.size;
    const { arrived, fresh, turned } = this.#restack(plan, board);
    if (this.#thumb && arrived) cardSound(dealing ? "deal" : this.#soundOf(arrived, board));
    if (arrived) for (const flight of this.#dealing.splice(0)) flight.cancel();
    if (calm()) return;
    if (dealing) return this.#deal(plan);
    const drawn = this.#stacks.get("w")?.filter((laid) => fresh.includes(laid)) ?? [];
    for (const { element } of drawn) fly(element, plan.spot("s"));
    for (const { element } of turned)
      element.firstElementChild?.animate({ transform: ["scale(0.1, 1.06)", "none"] }, 130);
  }

  turnTo(thumb: Side) {
    if (thumb === this.#thumb) return;
    this.#thumb = thumb;
    this.#measure();
  }

  /** Point out these moves on the board that is shown. Call it after each `show`. */
  mark(marks: Mark[]) {
    this.#marks = marks;
    const { plan, board } = this;
    if (!plan || !board) return;
    this.#overlay.replaceChildren(...marks.map((mark) => markShape(plan, board, mark)));
  }

  /** Put back the cards that were dragged. */
  arrange() {
    for (const { element } of [...this.#stacks.values()].flat()) this.#drawn.delete(element);
    if (this.plan) this.#placeCards(this.plan);
  }

  /** The top card of a stack, or else its empty slot. */
  topOf(stack: string) {
    return this.#stacks.get(stack)?.at(-1)?.element ?? this.#slots.get(stack);
  }

  /** Lay these cards over all others. */
  raise(cards: HTMLElement[]) {
    for (const card of cards) card.style.zIndex = String(++this.#height);
  }

  cardsOf({ place, count }: Grip) {
    return (this.#stacks.get(place) ?? []).slice(-count).map(({ element }) => element);
  }

  #soundOf(stack: string, board: Board) {
    if (stack === "w") return "draw";
    return stack[0] === "f" || board.cardsAt(stack).length === this.game.pile_limit ? "home" : "move";
  }

  /** Match the elements to a board. `arrived` is the last stack that got a card, and `turned` were face down. */
  #restack(plan: Plan, board: Board) {
    const wanted = stacksOf(board);
    const [loose, fresh, turned]: Laid[][] = [[], [], []];
    let arrived = "";
    for (const [name, cards] of wanted) {
      const stack = this.#stacks.get(name) ?? [];
      for (const [n, laid] of stack.entries()) {
        if (laid.card === FACE_DOWN && cards[n] && cards[n] !== FACE_DOWN)
          turned.push(Object.assign(laid, { card: cards[n] }));
      }
      const differs = stack.findIndex((laid, n) => laid.card !== cards[n]);
      if (differs >= 0) loose.push(...stack.splice(differs));
      this.#stacks.set(name, stack);
    }
    for (const [name, cards] of wanted) {
      const stack = this.#stacks.get(name) ?? [];
      for (const card of cards.slice(stack.length)) {
        const found = loose.findIndex((laid) => laid.card === card);
        const laid = found < 0 ? { card, element: this.element.appendChild(blankCard()) } : loose.splice(found, 1)[0];
        if (found < 0) fresh.push(laid);
        // A card always lands on top, so the latest to move is the highest.
        this.raise([laid.element]);
        const spot = plan.spot(name, stack.length, cards.length);
        if (found < 0) paint(laid.element, card, isCompact(plan, spot));
        laid.element.style.transform = transformTo(spot);
        stack.push(laid);
        arrived = name;
      }
    }
    for (const { element } of loose) element.remove();
    for (const { element, card } of turned) paint(element, card, element.classList.contains("compact"));
    return { arrived, fresh, turned };
  }

  /** Whether an element has yet to be drawn for these facts. Most moves change only two places. */
  #isNew(element: Element, ...facts: unknown[]) {
    const [was, now] = [this.#drawn.get(element), facts.join()];
    this.#drawn.set(element, now);
    return was !== now;
  }

  #placeCards(plan: Plan) {
    for (const [name, stack] of this.#stacks) {
      const spots = stack.map((_, index) => plan.spot(name, index, stack.length));
      const full = stack.length === this.game.pile_limit && name !== "w";
      for (const [index, { element, card }] of stack.entries()) {
        const [{ x, y, scale = 1 }, above] = [spots[index], spots[index + 1]];
        const compact = isCompact(plan, spots[index]);
        // Or the shadows of a squared-up stack would add up to a black edge.
        const buried = above?.x === x && above.y === y;
        const covered = spots[index + COVERED_BY]?.x === x && spots[index + COVERED_BY].y === y;
        const mirrored = plan.mirrored && name === "w" && Boolean(above);
        if (!this.#isNew(element, card, x, y, scale, compact, full, buried, covered, mirrored)) continue;
        if (element.dataset.card !== card || element.classList.contains("compact") !== compact)
          paint(element, card, compact);
        if (!element.classList.contains("dragged")) element.style.transform = transformTo(spots[index]);
        for (const [kind, is] of Object.entries({ buried, covered, mirrored, full }))
          element.classList.toggle(kind, is);
      }
    }
  }

  /** The cards fly out row by row. The first move ends it. */
  #deal(plan: Plan) {
    if (!this.#thumb) return;
    const from = plan.spot(this.game.foundations ? "f0" : "s");
    const piles = [...this.#stacks].filter(([name]) => Number(name)).map(([, stack]) => stack);
    const rows = Math.max(...piles.map((pile) => pile.length));
    this.#dealing = piles.flatMap((pile, column) =>
      pile.map(({ element }, row) => fly(element, from, (DEAL_MS * (row + column / piles.length)) / rows)),
    );
  }

  #measure() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    this.#size = { width: clientWidth, height: clientHeight };
    [this.#picture, this.plan] = ["", null];
    if (this.board) this.show(this.board);
    this.mark(this.#marks);
  }

  /** Size the cards, and show everything but them. */
  #layOut(plan: Plan, board: Board) {
    this.element.style.setProperty("--card", `${plan.width}px`);
    this.element.classList.toggle("numbered", plan.label > 0);
    for (const [stack, slot] of this.#slots) {
      const transform = transformTo(plan.spot(stack));
      if (this.#isNew(slot, transform)) slot.style.transform = transform;
    }
    for (const [place, element] of this.places) {
      const { x, y, width, height } = plan.reach(place);
      const holds = { s: [board.stock, board.turn], f: board.foundations }[place] ?? board.cardsAt(place);
      if (!this.#isNew(element, x, y, width, height, holds)) continue;
      Object.assign(element.style, { transform: transformTo({ x, y }), width: `${width}px`, height: `${height}px` });
      element.ariaLabel = describe(board, place);
      this.#writeNote(plan, board, place);
    }
    this.#slots.get("s")?.classList.toggle("back", board.stock > 0);
    const left = board.turn === "redeal" ? "Redeal" : String(board.stock || "");
    if (this.#isNew(this.#stockCount, left)) this.#stockCount.textContent = left;
  }

  #writeNote(plan: Plan, board: Board, pile: string) {
    const note = this.#notes.get(pile);
    if (!note) return;
    const [{ length }, wanted, most] = [board.cardsAt(pile), board.wants(pile), this.game.pile_limit];
    const { x, y } = plan.spot(pile, Math.max(0, length - 1), length);
    note.style.transform = transformTo({ x, y: y + plan.height });
    if (wanted) note.replaceChildren(html("b", "wanted", rankLabel(cardOf(wanted, "S"))), `${length}/${most}`);
    else note.replaceChildren(length ? html("b", "done", "Full") : "");
  }
}
