// Buttons, fields, tables, dialogs and notices.

import { notify } from "../../ui";
import { h } from "./dom.js";
import { nameOf } from "./wording.js";

/** @import {Attributes, Child} from "./dom.js" */

const MAX_REASON_LENGTH = 200;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export { notify };

/**
 * Run an action unless this element is busy with one.
 * @param {Element} element @param {() => unknown} action @param {(message: string) => void} failed
 */
async function attempt(element, action, failed) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    failed(messageOf(error));
  } finally {
    element.ariaBusy = null;
  }
}

/** @param {Child} label @param {() => unknown} action @param {string} kind @param {Attributes} attributes */
export function button(label, action, kind = "", attributes = {}) {
  const element = h("button", { type: "button", class: `button ${kind}`, ...attributes }, label);
  element.onclick = () => attempt(element, action, notify);
  return element;
}

/** @param {Child} label @param {string} href */
export const linkButton = (label, href, kind = "") => h("a", { href, class: `button ${kind}` }, label);

/**
 * A form that shows why its action failed.
 * @param {string} kind @param {(fields: Record<string, string>) => unknown} action @param {Child[]} children
 */
export function form(kind, action, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  const element = h("form", kind, children, problem);
  element.onsubmit = (event) => {
    event.preventDefault();
    problem.textContent = "";
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
    const act = () => {
      // The browser's own check takes spaces for an answer.
      const blank = Object.keys(fields).find((name) => fields[name] && !fields[name].trim());
      if (blank) throw new Error(`The ${blank} cannot be only spaces`);
      return action(fields);
    };
    attempt(element, act, (message) => problem.replaceChildren(message));
  };
  return element;
}

/** @param {string} label */
export const submit = (label, kind = "primary") => h("button", `button ${kind}`, label);

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label", "field", h("span", "", label), control);

/** @param {string} name @param {Attributes} attributes */
export const textBox = (name, attributes = {}) =>
  h("input", { name, required: true, maxlength: 256, autocomplete: "off", spellcheck: "false", ...attributes });

/** It may be left empty. @param {string} label */
export const reasonField = (label) =>
  field(label, textBox("reason", { required: false, maxlength: MAX_REASON_LENGTH }));

/** @param {string} name @param {number} value @param {number} min @param {number} max */
export const numberBox = (name, value, min, max) =>
  h("input", { type: "number", name, value, min, max, required: true });

/** @param {string} name @param {string} label @param {boolean} checked */
export const tick = (name, label, checked) =>
  h("label", "switch", h("input", { type: "checkbox", name, checked }), label);

/** @param {Attributes} attributes @param {[string, string][]} options Values and labels. @param {string} [chosen] */
export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @param {string} label @param {[string, string][]} options @param {string} chosen @param {(value: string) => unknown} choose */
export function tabs(label, options, chosen, choose) {
  return h(
    "div",
    { class: "tabs", role: "group", "aria-label": label },
    options.map(([value, text]) => button(text, () => choose(value), "tab", { "aria-pressed": value === chosen })),
  );
}

/** `bdi` keeps a right-to-left name from reordering what is beside it. @param {Named & {ghost?: boolean}} player */
export function playerName(player, you = false) {
  const tags = [you && "you", player.ghost ? "ghost" : player.bot && "bot"];
  return h(
    "span",
    "who",
    h("bdi", "", nameOf(player)),
    tags.map((tag) => tag && [" ", h("span", "tag", tag)]),
  );
}

/** @param {Named & {player: string, ghost?: boolean}} row @param {string} [me] */
export function playerLink(row, me) {
  const name = playerName(row, row.player === me);
  return row.name && !row.ghost ? h("a", { href: `#/player/${row.player}`, class: "plain" }, name) : name;
}

/**
 * @template Row
 * @typedef {[heading: string, kind: string, cell: (row: Row) => Child]} Column
 */

/**
 * @template Row
 * @param {Row[]} rows @param {(Column<Row> | false)[]} columns @param {(row: Row) => boolean} isMine
 */
export function grid(rows, columns, isMine = () => false) {
  const shown = columns.filter((column) => column !== false);
  const line = (/** @type {Row} */ row) =>
    h(
      "tr",
      isMine(row) ? "mine" : "",
      shown.map(([, kind, cell]) => h("td", kind, cell(row))),
    );
  const headings = shown.map(([heading, kind]) => h("th", { class: kind, scope: "col" }, heading));
  return h("table", "grid", h("thead", "", h("tr", "", headings)), h("tbody", "", rows.map(line)));
}

/** Resolves when it closes, to what `close` was given. @param {string} title @param {(close: (answer?: string) => void) => Child} build @returns {Promise<string>} */
export function dialog(title, build) {
  const element = h(
    "dialog",
    { "aria-label": title },
    h("h2", { tabindex: -1 }, title),
    build((answer) => element.close(answer)),
  );
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.onclose = () => {
      element.remove();
      resolve(element.returnValue);
    };
  });
}

/**
 * A dialog with a form. It closes when the action has succeeded, and otherwise says why it failed.
 * @param {string} title @param {Node} submitButton @param {(fields: Record<string, string>) => unknown} action @param {Child[]} children
 */
export function formDialog(title, submitButton, action, ...children) {
  dialog(title, (close) => {
    const act = async (/** @type {Record<string, string>} */ fields) => {
      await action(fields);
      close();
    };
    return form("stack", act, children, h("div", "actions", button("Cancel", close), submitButton));
  });
}

/** @param {string} title @param {string} consequence @param {string} verb */
export async function confirmed(title, consequence, verb, kind = "danger") {
  const answer = await dialog(title, (close) => [
    h("p", "muted", consequence),
    h(
      "div",
      "actions",
      button("Cancel", close),
      button(verb, () => close("yes"), kind),
    ),
  ]);
  return answer === "yes";
}

/** A page served over plain HTTP has no clipboard, so there the text is shown to be copied by hand. @param {string} label @param {string} text */
export function copyButton(label, text, kind = "") {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      notify("Copied");
    } catch {
      const box = h("textarea", { readonly: true, rows: 3, "aria-label": "Text to copy" }, text);
      dialog("Copy this", (close) => [box, h("div", "actions", button("Close", close))]);
      box.select();
    }
  };
  return button(label, copy, kind);
}
