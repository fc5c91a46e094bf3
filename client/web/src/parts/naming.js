// A name is asked for only when it is first needed.

import { noteOffered } from "../net/lesson_progress.js";
import { button, dialog, field, form, submit, textBox } from "./controls.js";
import { h } from "./dom.js";
import { lessonOffer, pastOffer } from "./lesson_offer.js";

/** @import {Session} from "../net/session.js" */

export const newNameField = () => field("Your name", textBox("name", { autofocus: true, autocomplete: "nickname" }));

/** @param {Session} session @param {() => unknown} signedIn */
export const nameForm = (session, signedIn, /** @type {Node[]} */ ...otherActions) =>
  form(
    "stack",
    async ({ name }) => {
      await session.signIn({ name });
      signedIn();
    },
    newNameField(),
    h("div", "actions", otherActions, submit("Continue")),
  );

/** The heading and the form for somebody who has a name already. @param {Session} session */
export const codeForm = (session, signedIn = () => {}) => [
  h("h2", "", "Played here before"),
  h("p", "muted", "Get a link code from the Account page on your other device, or use your recovery key."),
  form(
    "stack",
    ({ code }) => session.signIn({ code }).then(signedIn),
    field("Link code or recovery key", textBox("code")),
    h("div", "actions", submit("Sign in")),
  ),
];

/** Resolves to whether there is a player now. @param {Session} session */
export async function named(session) {
  await session.resume().catch(() => {});
  if (session.player) return true;
  let elsewhere = false;
  const closed = new AbortController();
  await dialog("Choose a name", (close) => {
    // What the player was about to begin here must not begin by itself while they are in another tab.
    const signedIn = (/** @type {Event} */ event) => {
      elsewhere = /** @type {CustomEvent} */ (event).detail;
      if (elsewhere) close();
    };
    session.addEventListener("player", signedIn, { signal: closed.signal });
    return [
      h(
        "p",
        "muted",
        "Rivals will see it. There is no password: this browser remembers you. ",
        h("a", { href: "#/account", tabindex: -1 }, "Played here before?"),
      ),
      nameForm(session, close, button("Cancel", close)),
      lessonOffer(),
    ];
  });
  closed.abort();
  if (session.player) noteOffered();
  return session.player !== null && !elsewhere;
}

/** As `named`, for a step that can lead to a clock. A newcomer who got their name elsewhere is offered the lessons now. @param {Session} session */
export const namedToPlay = async (session) => (await named(session)) && pastOffer();
