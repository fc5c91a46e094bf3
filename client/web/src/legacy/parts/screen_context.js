// What a screen is given each time it is shown: the session, and the parts of its address.
// The listeners and timers that a screen starts through it stop when the player goes elsewhere.

import { screenTitle } from "../../ui";
import { Refresher } from "./refreshing.js";

/** @import {Session} from "../../net/session" */
/** @import {Source} from "./refreshing.js" */

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part).trim();
  } catch {
    return part;
  }
}

export class ScreenContext {
  /** A selector for what should be in view when the screen opens, if not its top. @type {string | null} */
  landing = null;

  /** @param {Session} session @param {AbortSignal} signal */
  constructor(session, signal) {
    const [path, query] = location.hash.replace(/^#\/?/, "").split("#")[0].split("?");
    const [name, ...parts] = path.split("/").map(decoded);
    this.session = session;
    this.signal = signal;
    this.name = name;
    this.parts = parts;
    this.query = new URLSearchParams(query);
  }

  get link() {
    return this.session.link;
  }

  /** The code of the room or tournament that the address names. */
  get code() {
    return (this.parts[0] ?? "").toUpperCase();
  }

  get me() {
    return this.session.player?.id;
  }

  /** @param {string} text */
  title(text) {
    if (!this.signal.aborted) screenTitle.value = text;
  }

  /** @param {string} type One of the session's events. @param {(detail: any) => unknown} listener */
  on(type, listener) {
    const { signal } = this;
    this.session.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** @param {() => unknown} action */
  atEnd(action) {
    if (this.signal.aborted) action();
    else this.signal.addEventListener("abort", action);
  }

  /** @param {number} ms @param {() => unknown} action */
  every(ms, action) {
    const timer = setInterval(action, ms);
    this.atEnd(() => clearInterval(timer));
  }

  /**
   * Load some facts and show them, now and whenever they may have changed. Rejects if the first load does.
   * @template Facts
   * @param {Source<Facts>} source
   */
  keepCurrent(source) {
    return new Refresher(this, source).load();
  }

  /** Draw now, whenever the session changes, and often enough for a clock. @param {() => void} draw */
  keepDrawing(draw) {
    draw();
    this.on("change", draw);
    this.every(200, draw);
  }
}
