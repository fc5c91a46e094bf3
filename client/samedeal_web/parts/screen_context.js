// One stay on one screen. Whatever is started through it ends when the player moves on.

/** @import {Session} from "../net/session.js" */

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part).trim();
  } catch {
    return part;
  }
}

/** @param {string} path As after the `#`. */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) dispatchEvent(new Event("hashchange"));
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

export class Visit {
  /** @param {Session} session @param {AbortSignal} signal */
  constructor(session, signal) {
    const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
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

  get me() {
    return this.session.player?.id;
  }

  /** @param {string} text */
  title(text) {
    if (!this.signal.aborted) document.title = text ? `${text} · samedeal` : "samedeal";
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

  /** Draw now, after each batch of news, and often enough for a clock. @param {() => void} draw */
  keepDrawing(draw) {
    draw();
    this.on("change", draw);
    this.every(200, draw);
  }
}
