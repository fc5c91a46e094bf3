// Keeps the second half of a double click or tap, a key that is held down, or the rest of a sentence,
// from acting on something that the player has not had time to see.

import { notify } from "./notices";

const CONTROLS = "a, button:not([data-place]), input, label, summary";
const TEXT_FIELDS = "input[type=text], input[type=number], textarea";
const DOUBLE_TAP_MS = 500;
// Somebody who is typing may pause for this long, and still be in the same sentence.
const TYPING_PAUSE_MS = 8000;

type Sighting = { box: DOMRect; label: string };

const labelOf = (control: Element) => `${control.ariaLabel} ${control.textContent}`;

/** Where each control was, and what it said, at the last press that was meant. */
let seen = new Map<Element, Sighting>();
let last = { releasedAt: -Infinity, by: "", onControl: false };
let press = { unseen: false, hasty: false, onControl: false };

function wasThere(control: Element, { clientX, clientY }: PointerEvent) {
  const sighting = seen.get(control);
  if (sighting?.label !== labelOf(control)) return false;
  const { left, right, top, bottom } = sighting.box;
  return clientX >= left - 1 && clientX <= right + 1 && clientY >= top - 1 && clientY <= bottom + 1;
}

function pressed(event: PointerEvent) {
  const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  const soon = event.pointerType === last.by && event.timeStamp - last.releasedAt < DOUBLE_TAP_MS;
  // The system counts a mouse's clicks on one spot. It does not count taps, or the two clicks of a card's move.
  const hasty = soon && (event.pointerType !== "mouse" || !last.onControl);
  press = { unseen: control !== null && !wasThere(control, event), hasty, onControl: control !== null };
  if (soon && press.unseen) return;
  const controls = [...document.querySelectorAll(CONTROLS)];
  seen = new Map(controls.map((each) => [each, { box: each.getBoundingClientRect(), label: labelOf(each) }]));
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const within = (selector: string, { target }: Event) => target instanceof Element && target.matches(selector);

/** Hear of an event before any element does. */
const intercept = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
  addEventListener(type, listener, { capture: true });

/** A race can take a field away from under the keys, as when a round leads from a tournament's chat to its room. */
function ignoreInterruptedTyping() {
  let typedAt = -Infinity;
  function typed(event: Event) {
    typedAt = within(TEXT_FIELDS, event) && event.type === "input" ? event.timeStamp : -Infinity;
  }
  intercept("input", typed);
  intercept("pointerdown", typed);
  intercept("keydown", (event) => {
    if (["Enter", "Escape", "Tab"].includes(event.key)) typedAt = -Infinity;
    const character = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (!character || within(TEXT_FIELDS, event) || event.timeStamp - typedAt > TYPING_PAUSE_MS) return;
    typedAt = event.timeStamp;
    swallow(event);
    notify("The box that you were typing in has gone. Press Esc to play with the keys.");
  });
}

/** The table's own places are left alone, because it judges its taps itself. */
export function ignoreStrayInput() {
  ignoreInterruptedTyping();
  intercept("pointerdown", pressed);
  intercept("pointerup", (event) => {
    last = { releasedAt: event.timeStamp, by: event.pointerType, onControl: press.onControl };
  });
  intercept("click", (event) => {
    // A click that a key made has a count of 0.
    if (event.detail > 0 && press.unseen && (press.hasty || event.detail > 1)) swallow(event);
  });
  intercept("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && within(CONTROLS, event)) swallow(event);
  });
}
