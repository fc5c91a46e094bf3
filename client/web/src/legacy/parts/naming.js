// A name is asked for only when it is first needed.

import { field, form, submit, textBox } from "./controls.js";
import { h } from "./dom.js";

/** @import {Session} from "../../net/session" */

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

export { named, namedToPlay } from "../../features/account";
