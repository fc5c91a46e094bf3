// Dragging a card with a mouse, a finger or a pen.

import { FACE_DOWN } from "../rules";
import type { MoveInput } from "./move_input";
import type { Spot } from "./plan";
import { type Table, transformTo } from "./table";

// A press that wanders less than this is a tap.
const SLACK_PX = { mouse: 7, finger: 12 };

/** The place that a card let go here is meant for. A legal one needs only to be touched. */
function landing({ plan, board, places }: Table, source: string, spot: Spot) {
  if (!plan || !board) return null;
  const shared = (place: string) => {
    const area = plan.area(place);
    const across = Math.min(spot.x + plan.width, area.x + area.width) - Math.max(spot.x, area.x);
    const down = Math.min(spot.y + plan.height, area.y + area.height) - Math.max(spot.y, area.y);
    return (Math.max(0, across) * Math.max(0, down)) / (plan.width * plan.height);
  };
  const touched = [...places.keys()].filter((place) => shared(place) > 0.15).sort((a, b) => shared(b) - shared(a));
  if (touched[0] === source) return null;
  const legal = board.targets(source);
  const place = touched.find((each) => legal.includes(each)) ?? touched[0];
  return place === "s" || place === "w" ? null : place;
}

/** A drag may or may not end in a click. If one comes before the next press, it is not a tap. */
function ignoreClick(element: HTMLElement) {
  const pressed = new AbortController();
  const options = { capture: true, once: true, signal: pressed.signal };
  element.addEventListener("click", (click) => click.detail && click.stopPropagation(), options);
  element.addEventListener("pointerdown", () => pressed.abort(), options);
}

function follow(table: Table, input: MoveInput, source: string, press: PointerEvent) {
  const [area, card, top] = [table.places.get(source), table.topOf(source), table.board?.cardsAt(source).at(-1)];
  if (!area || !card || !top || top === FACE_DOWN) return;
  const box = card.getBoundingClientRect();
  // A press on a covered card takes the top one, which comes to the pointer.
  const grip = (offset: number, size: number) => (offset >= 0 && offset <= size ? offset : size / 2);
  const [gripX, gripY] = [grip(press.clientX - box.x, box.width), grip(press.clientY - box.y, box.height)];
  const slack = press.pointerType === "mouse" ? SLACK_PX.mouse : SLACK_PX.finger;
  const over = new AbortController();
  let spot: Spot | null = null;

  const move = (event: PointerEvent) => {
    if (!spot && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slack) return;
    if (!spot) input.hold(source);
    const bounds = table.element.getBoundingClientRect();
    spot = { x: event.clientX - bounds.x - gripX, y: event.clientY - bounds.y - gripY };
    card.classList.add("dragged");
    card.style.transform = transformTo(spot);
  };
  const release = (event: PointerEvent) => {
    over.abort();
    if (!spot) return;
    ignoreClick(table.element);
    card.classList.remove("dragged");
    const target = event.type === "pointerup" && input.held === source && landing(table, source, spot);
    if (target) input.play(`${source}-${target}`);
    else input.hold(null);
    table.arrange();
  };
  area.setPointerCapture(press.pointerId);
  area.addEventListener("pointermove", move, over);
  // Chromium takes a quick drag for a fling even where nothing scrolls, and spends the next tap on stopping it.
  area.addEventListener("touchmove", (event) => spot && event.preventDefault(), {
    signal: over.signal,
    passive: false,
  });
  area.addEventListener("pointerup", release, over);
  area.addEventListener("pointercancel", release, over);
}

export function allowDragging(table: Table, input: MoveInput) {
  for (const [place, area] of table.places) {
    if (place === "s" || place === "f") continue;
    area.addEventListener("pointerdown", (press) => {
      if (press.isPrimary && press.button === 0) follow(table, input, place, press);
    });
  }
}
