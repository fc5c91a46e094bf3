// Draws one board. It is given whole boards, and works out which cards moved, so a move, an
// undo, a refusal and a jump in a replay all animate the same way.

import { calm, h, redraw, setText, svg } from "../legacy/parts/dom.js";
import { counted } from "../legacy/parts/wording.js";
import { cardName, cardOf, FACE_DOWN, rankOf } from "../rules/cards";
import { cardElement, suitSign } from "./faces.js";
import { markShape } from "./marks.js";
import { Plan, placesOf } from "./plan.js";

/** @import {Board} from "../rules/board" */
/** @import {Mark} from "./marks.js" */
/** @import {Spot} from "./plan.js" */
/** @typedef {{card: Card, element: HTMLElement}} Laid */

/** @param {Spot} spot */
export const transformTo = ({ x, y, scale = 1 }) => `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;

/** @param {Board} board @returns {[string, Card[]][]} */
function stacksOf(board) {
  const under = (/** @type {Card | null} */ top) =>
    top ? Array.from({ length: rankOf(top) }, (_, n) => cardOf(n + 1, top[1])) : [];
  return [
    ...board.sources.map((place) => /** @type {[string, Card[]]} */ ([place, board.cardsAt(place)])),
    ...board.foundations.map((top, n) => /** @type {[string, Card[]]} */ ([`f${n}`, under(top)])),
  ];
}

/** A place as a screen reader says it, top card first. @param {Board} board @param {string} place */
function describe(board, place) {
  if (place === "s") return `Stock: ${board.turn === "redeal" ? "empty, redeal" : counted(board.stock, "card")}`;
  if (place === "f") {
    return `Foundations: ${board.foundations.flatMap((top) => (top ? cardName(top) : [])).join(", ") || "empty"}`;
  }
  const [top, ...rest] = board.cardsAt(place).map(cardName).reverse();
  const under = rest.length ? `, on ${rest.join(", ")}` : "";
  return `${place === "w" ? "Waste" : `Pile ${place}`}: ${top ?? "empty"}${under}`;
}

export class Table {
  /** @type {Board | null} */
  board = null;
  /** @type {Plan | null} */
  plan = null;
  /** The areas that stand for `s`, `w`, `f` and each pile. @type {Map<string, HTMLElement>} */
  places = new Map();
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  /** @type {Map<string, Laid[]>} */
  #stacks = new Map();
  #stockCount = h("span", "count");
  /** @type {{width: number, height: number} | null} */
  #size = null;
  /** @type {Mark[]} */
  #marks = [];
  #overlay = svg("svg", { class: "marks", "aria-hidden": true });
  #height = 0;
  #picture = "";
  #playable;

  /** @param {Game} game @param {string} label */
  constructor(game, label, playable = false) {
    this.game = game;
    this.#playable = playable;
    this.element = h("div", { class: `table ${playable ? "playable" : ""}`, role: "group", "aria-label": label });
    for (const place of placesOf(game)) {
      const kind = { class: "place", "data-place": place };
      const number = Number(place) > 0 && h("span", "number", place);
      this.places.set(
        place,
        playable ? h("button", { ...kind, type: "button" }, number) : h("div", { ...kind, role: "img" }, number),
      );
      if (place !== "f") this.#slots.set(place, h("div", { class: "slot", "aria-hidden": true }));
    }
    [...game.foundations].forEach((suit, n) => {
      this.#slots.set(`f${n}`, h("div", "slot", suitSign(suit)));
    });
    this.#slots.get("s")?.append(this.#stockCount);
    this.element.append(...this.#slots.values(), ...this.places.values(), this.#overlay);
    new ResizeObserver(() => this.#measure()).observe(this.element);
  }

  /** @param {Board} board */
  show(board) {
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
    setText(this.#stockCount, board.turn === "redeal" ? "Redeal" : String(board.stock || ""));
  }

  /** Point out these moves on the board that is shown. Call it after each `show`. @param {Mark[]} marks */
  mark(marks) {
    this.#marks = marks;
    const { plan, board } = this;
    if (!plan || !board) return;
    redraw(this.#overlay, marks.length && [marks, this.#picture, this.#size], () =>
      marks.map((mark) => markShape(plan, board, mark)),
    );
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

  /** The top card of a pile or the waste, or else its empty slot. @param {string} stack */
  topOf(stack) {
    return this.#stacks.get(stack)?.at(-1)?.element ?? this.#slots.get(stack);
  }

  /** Match the elements to a board. Returns those that had to be made. @param {Board} board */
  #restack(board) {
    const wanted = stacksOf(board);
    /** @type {Laid[]} */
    const loose = [];
    /** @type {{element: HTMLElement, stack: string, turned: boolean}[]} */
    const fresh = [];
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

  /** @param {{element: HTMLElement, stack: string, turned: boolean}[]} fresh @param {boolean} dealing */
  #bringIn(fresh, dealing) {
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

  /** Size the cards, and place everything but them. @param {{width: number, height: number}} size */
  #layOut(size) {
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
