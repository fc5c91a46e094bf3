// Building elements. A string only ever becomes a text node or an attribute's value.

import { focusOn, handOver, successorsOf } from "./focus.js";

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | string} attributes A string is the class. A function is a listener.
 * @param {Child} children
 */
function dress(element, attributes, children) {
  const entries = Object.entries(typeof attributes === "string" ? { class: attributes || null } : attributes);
  for (const [name, value] of entries) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...flatten(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes | string} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes | string} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replace an element's children. A child that is given again stays in the page. The focus stays on
 * the same control, or goes to the element if that control has gone. What was typed is kept.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const fresh = flatten(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const stale = [...element.childNodes].filter((node) => !fresh.includes(node));
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const successors = successorsOf(stale, fresh);
  // Moving a node takes the focus from it, so the others are placed around the one that has it.
  const fixed = fresh.findIndex((node) => node.parentNode === element && node.contains(focused));
  if (fixed >= 0) element.prepend(...fresh.slice(0, fixed));
  element.append(...fresh.slice(fixed + 1));
  const heir = handOver(successors, focused);
  for (const node of stale) if (!successors.some(({ control }) => control === node && node === heir)) node.remove();
  if (heir instanceof HTMLElement && element instanceof HTMLElement) focusOn(heir, element);
}

/** Give an element these children, unless it has them already. Returns whether it changed. @param {Element} element @param {Element[]} wanted */
export function arrange(element, wanted) {
  const { children } = element;
  const differs = wanted.length !== children.length || wanted.some((child, n) => child !== children[n]);
  if (differs) element.replaceChildren(...wanted);
  return differs;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element unless it already shows these facts, so that a click is not lost to a redraw.
 * @param {Element} element @param {unknown} facts @param {() => Child} build
 */
export function redraw(element, facts, build) {
  const key = JSON.stringify(facts);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  fill(element, build());
}

/** A live region is read out again whenever its text is set. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
