// Keeps the focus, and what is being typed, when controls are drawn again.

const CONTROLS = "a, button, input, select, textarea, summary";

/**
 * What makes a control the same one from one drawing to the next: its `data-key`, or else its name or label.
 * @param {HTMLElement} control
 */
function identityOf(control) {
  const given = ["data-key", "name", "aria-label"].map((name) => control.getAttribute(name)).find(Boolean);
  const label = control.closest("label")?.firstChild ?? control;
  return JSON.stringify([control.tagName, given ?? [label.textContent, control.getAttribute("href")]]);
}

/**
 * The controls in these nodes, by identity. A control with no `data-key` in a row of a list or table
 * is also known by the start of its row, because each row may have a button of the same name.
 * @param {Node[]} nodes
 */
function controlsIn(nodes) {
  /** @type {Map<string, HTMLElement | null>} */
  const found = new Map();
  for (const node of nodes) {
    if (!(node instanceof HTMLElement)) continue;
    for (const control of [node, ...node.querySelectorAll("*")]) {
      if (!(control instanceof HTMLElement && control.matches(CONTROLS))) continue;
      const row = control.dataset.key ? null : control.closest("li, tr");
      const identity = identityOf(control) + (row?.firstChild?.textContent ?? "");
      // Controls that cannot be told apart are not matched at all.
      found.set(identity, found.has(identity) ? null : control);
    }
  }
  return found;
}

/** @param {Element} control @returns {control is HTMLInputElement | HTMLTextAreaElement} */
const takesText = (control) => control.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");

/** Whether the page has an open dialog, or a field with something typed in it. */
export const isTyping = () =>
  document.querySelector("dialog") !== null ||
  [...document.querySelectorAll("input, textarea")].some((box) => takesText(box) && box.value !== box.defaultValue);

/** Give a field's successor what was typed in it, and the caret. @param {HTMLElement} old @param {HTMLElement} next */
function carryTyping(old, next) {
  if (!takesText(old) || !takesText(next) || old.defaultValue !== next.defaultValue) return;
  if (old.value !== old.defaultValue) next.value = old.value;
  if (old.selectionStart !== null) {
    next.setSelectionRange(old.selectionStart, old.selectionEnd, old.selectionDirection ?? undefined);
  }
}

/** A half-typed date cannot be read or copied, so the box itself takes its successor's place. @param {HTMLElement} box @param {HTMLElement} next */
function keepDateBox(box, next) {
  const parent = /** @type {Node & {moveBefore?: (node: Node, before: Node) => void}} */ (next.parentNode);
  // Only `moveBefore` keeps the caret in its part of the date, and not every browser has it.
  (parent.moveBefore ?? parent.insertBefore).call(parent, box, next);
  for (const { name, value } of next.attributes) if (box.getAttribute(name) !== value) box.setAttribute(name, value);
  next.remove();
}

/** Pair each control in the old nodes with the same control in the new. @param {Node[]} old @param {Node[]} fresh */
export function successorsOf(old, fresh) {
  const [before, after] = [controlsIn(old), controlsIn(fresh)];
  return [...before].flatMap(([identity, control]) => {
    const next = after.get(identity);
    return control && next ? [{ control, next }] : [];
  });
}

/**
 * Pass what was typed to the new controls, once they are in the page. Returns the one that is due the focus.
 * @param {ReturnType<typeof successorsOf>} successors @param {Element | null} focused
 */
export function handOver(successors, focused) {
  for (const { control, next } of successors) carryTyping(control, next);
  const pair = successors.find(({ control }) => control === focused);
  if (!pair) return focused;
  if (!pair.control.matches("[type=date]")) return pair.next;
  keepDateBox(pair.control, pair.next);
  return pair.control;
}

/** If the control has gone or is disabled, its container takes the focus. @param {HTMLElement} control @param {HTMLElement} container */
export function focusOn(control, container) {
  if (document.activeElement !== control) control.focus({ preventScroll: true });
  if (document.activeElement === control) return;
  if (!container.hasAttribute("tabindex")) container.tabIndex = -1;
  container.focus({ preventScroll: true });
}
