// Draws one board. It is given whole boards, and works out which cards moved, so a move, an
// undo, a refusal and a jump in a replay all animate the same way.

import { type Board, cardName, cardOf, FACE_DOWN, rankOf } from "../rules";
import { calm, counted } from "../ui";
import { type Attributes, html, svg } from "./elements";
import { cardElement, suitSign } from "./faces";
import { type Mark, markShape } from "./marks";
import { Plan, placesOf, type Spot } from "./plan";

type Laid = { card: Card; element: HTMLElement };
type Fresh = { element: HTMLElement; stack: string; turned: boolean };

export const transformTo = ({ x, y, scale = 1 }: Spot) =>
  `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;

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
  return `${place === "w" ? "Waste" : `Pile ${place}`}: ${top ?? "empty"}${under}`;
}

export class Table {
  readonly game: Game;
  readonly element: HTMLElement;
  board: Board | null = null;
  plan: Plan | null = null;
  /** The areas that stand for `s`, `w`, `f` and each pile. */
  places: Map<string, HTMLElement> = new Map();
  #slots: Map<string, HTMLElement> = new Map();
  #stacks: Map<string, Laid[]> = new Map();
  #stockCount = html("span", "count");
  #size: { width: number; height: number } | null = null;
  #marks: Mark[] = [];
  #overlay = svg("svg", { class: "marks", "aria-hidden": true });
  #height = 0;
  #picture = "";
  #playable;

  constructor(game: Game, label: string, playable = false) {
    this.game = game;
    this.#playable = playable;
    this.element = html("div", { class: `table ${playable ? "playable" : ""}`, role: "group", "aria-label": label });
    for (const place of placesOf(game)) {
      const [tag, kind]: [string, Attributes] = playable ? ["button", { type: "button" }] : ["div", { role: "img" }];
      const number = Number(place) > 0 ? html("span", "number", place) : [];
      this.places.set(place, html(tag, { class: "place", "data-place": place, ...kind }, number));
      if (place !== "f") this.#slots.set(place, html("div", { class: "slot", "aria-hidden": true }));
    }
    for (const [n, suit] of [...game.foundations].entries())
      this.#slots.set(`f${n}`, html("div", "slot", suitSign(suit)));
    this.#slots.get("s")?.append(this.#stockCount);
    this.element.append(...this.#slots.values(), ...this.places.values(), this.#overlay);
    new ResizeObserver(() => this.#measure()).observe(this.element);
  }

  show(board: Board) {
    this.board = board;
    const picture = JSON.stringify([board.piles, board.foundations, board.waste, board.stock]);
    if (!this.#size || picture === this.#picture) return;
    this.#picture = picture;
    this.#layOut(this.#size);
    const dealing = !this.#stacks.size;
    const fresh = this.#restack(board);
    this.arrange();
    if (!calm()) this.#bringIn(fresh, dealing);
    for (const [place, element] of this.places) element.ariaLabel = describe(board, place);
    this.#slots.get("s")?.classList.toggle("back", board.stock > 0);
    this.#stockCount.textContent = board.turn === "redeal" ? "Redeal" : String(board.stock || "");
  }

  /** Point out these moves on the board that is shown. Call it after each `show`. */
  mark(marks: Mark[]) {
    this.#marks = marks;
    const { plan, board } = this;
    if (!plan || !board) return;
    this.#overlay.replaceChildren(...marks.map((mark) => markShape(plan, board, mark)));
  }

  /** Put every card where it belongs, except one that is being dragged. */
  arrange() {
    for (const [name, stack] of this.#stacks) {
      let above = "";
      for (let index = stack.length - 1; this.plan && index >= 0; index--) {
        const { element } = stack[index];
        const transform = transformTo(this.plan.spot(name, index, stack.length));
        if (!element.classList.contains("dragged")) element.style.transform = transform;
        // Or the shadows of a squared-up stack would add up to a black edge.
        element.classList.toggle("buried", transform === above);
        above = transform;
      }
    }
  }

  /** The top card of a pile or the waste, or else its empty slot. */
  topOf(stack: string) {
    return this.#stacks.get(stack)?.at(-1)?.element ?? this.#slots.get(stack);
  }

  /** Match the elements to a board. Returns those that had to be made. */
  #restack(board: Board) {
    const wanted = stacksOf(board);
    const loose: Laid[] = [];
    const fresh: Fresh[] = [];
    for (const [name, cards] of wanted) {
      const stack = this.#stacks.get(name) ?? [];
      const differs = stack.findIndex((laid, n) => laid.card !== cards[n]);
      if (differs >= 0) loose.push(...stack.splice(differs));
      this.#stacks.set(name, stack);
    }
    for (const [name, cards] of wanted) {
      const stack = this.#stacks.get(name) ?? [];
      for (const card of cards.slice(stack.length)) {
        const found = loose.findIndex((laid) => laid.card === card);
        const laid = found < 0 ? { card, element: cardElement(card) } : loose.splice(found, 1)[0];
        if (found < 0) {
          const turned = loose.some((other) => other.card === FACE_DOWN);
          fresh.push({ element: laid.element, stack: name, turned });
          this.element.append(laid.element);
        }
        // A card always lands on top, so the latest to move is the highest.
        laid.element.style.zIndex = String(++this.#height);
        stack.push(laid);
      }
    }
    for (const { element } of loose) element.remove();
    return fresh;
  }

  #bringIn(fresh: Fresh[], dealing: boolean) {
    if (!this.plan || (dealing && !this.#playable)) return;
    const stock = transformTo(this.plan.spot("s"));
    fresh.forEach(({ element, stack, turned }, n) => {
      if (!dealing && stack !== "w") return;
      const timing = { duration: turned ? 110 : 180, delay: dealing ? n * 3 : 0, easing: "ease-out" };
      element.animate([{ transform: stock, offset: 0 }], { ...timing, fill: "backwards" });
    });
  }

  #measure() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    this.#size = { width: clientWidth, height: clientHeight };
    this.#picture = "";
    if (this.board) this.show(this.board);
    else this.#layOut(this.#size);
    this.mark(this.#marks);
  }

  /** Size the cards, and place everything but them. */
  #layOut(size: { width: number; height: number }) {
    const plan = new Plan(this.game, size.width, size.height, this.board?.piles.map((pile) => pile.length) ?? []);
    this.plan = plan;
    this.element.style.setProperty("--card", `${plan.width}px`);
    this.element.classList.toggle("compact", plan.small);
    this.element.classList.toggle("numbered", plan.label > 0);
    for (const [stack, slot] of this.#slots) slot.style.transform = transformTo(plan.spot(stack));
    for (const [place, { style }] of this.places) {
      const { x, y, width, height } = plan.area(place);
      Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    }
  }
}
