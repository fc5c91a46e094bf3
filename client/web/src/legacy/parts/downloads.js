// Saving one of the server's files.

import { SITE } from "../../net/site";
import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import {Session} from "../../net/session" */

// The browser may read the file a while after the click, such as when it has asked where to put it.
const KEPT_MS = 60_000;

/**
 * A members-only server wants the token in a header, which a plain link cannot send.
 * @param {Session} session @param {string} label @param {string} path @param {string} name The saved file's.
 */
export function downloadButton(session, label, path, name, kind = "") {
  if (!SITE.members_only) return h("a", { class: `button ${kind}`, href: path, download: name }, label);
  const save = async () => {
    const response = await session.fetch(path);
    if (!response.ok) throw new Error(`The file cannot be had: the server answered ${response.status}`);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  };
  return button(label, save, kind);
}
