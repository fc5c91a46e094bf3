// "Stream this": the overlay's link, and a preview of it.

import { Session } from "../../net/session";
import { absolute, SITE } from "../../net/site";
import { button, copyButton, dialog, messageOf } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { ScreenContext } from "../parts/screen_context.js";
import { linkField } from "../parts/sharing.js";
import { overlayScene } from "./overlay.js";

const STREAM_WIDTH = 1920;

/** It has a connection of its own, so that it shows what the stream will. @param {string} code @param {AbortSignal} signal */
export function overlayPreview(code, signal) {
  const screen = h("div", { class: "full-size", inert: true });
  const element = h("div", { class: "preview", role: "img", "aria-label": "A preview of the overlay" }, screen);
  new ResizeObserver(() => {
    screen.style.scale = String(element.clientWidth / STREAM_WIDTH);
  }).observe(element);
  const session = new Session({ forStream: true, until: signal });
  session
    .resume()
    .then(() => overlayScene(new ScreenContext(session, signal), code))
    .then(
      (overlay) => fill(screen, overlay),
      (error) => fill(element, h("p", "empty", messageOf(error))),
    );
  return element;
}

/** @param {string} code A room's or a tournament's. */
async function openStreaming(code) {
  const [url, closed] = [absolute(`./#/overlay/${code}`), new AbortController()];
  const shows = SITE.members_only
    ? "This server is for members, so sign that browser in with a link code. Signed in as a caster or a racer, it shows no cards."
    : "It never signs in, so it shows only what any spectator may see.";
  await dialog("Stream this", (close) => [
    h("p", "muted", `Add this link to your streaming program as a browser source of 1920 × 1080. ${shows}`),
    h("div", "invite", linkField(url, "The overlay’s link"), copyButton("Copy link", url, "primary")),
    overlayPreview(code, closed.signal),
    h("p", "note", "Keep the link itself off the stream, because the code in it lets people join."),
    h("div", "actions", h("a", { class: "button", href: url, target: "_blank" }, "Open it"), button("Close", close)),
  ]);
  closed.abort();
}

/** @param {string} code */
export const streamButton = (code, kind = "") => button("Stream this", () => openStreaming(code), `small ${kind}`);
