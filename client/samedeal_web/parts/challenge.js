// Challenging a friend: a private tournament for two, which each plays when they like.

import { button, dialog, field, form, select, submit, textBox } from "./controls.js";
import { h } from "./dom.js";
import { go } from "./navigation.js";

/** @import {Session} from "../net/session.js" */

/** @type {[string, string][]} */
const LENGTHS = [
  ["1", "One deal"],
  ["3", "Three deals"],
  ["5", "Five deals"],
];

/** Asks how long the challenge is, and for a name if there is no player yet. Then it opens the page. @param {Session} session @param {Game} game */
export async function challengeFriend(session, game) {
  await session.resume().catch(() => {});
  const create = async (/** @type {Record<string, string>} */ { name, deals }) => {
    await session.signIn({ name });
    const tournament = await session.createTournament({
      name: `${session.player?.name}’s challenge`,
      game: game.name,
      format: "anytime",
      deals: Number(deals),
      seats: 2,
      private: true,
    });
    await session.link.ask("enter", { tournament });
    go(`/t/${tournament}`);
  };
  const pitch = `You both get the same cards of ${game.title}, and each play when you like within a week. The link that you send shows no card.`;
  dialog("Challenge a friend", (close) => [
    h("p", "muted", pitch),
    form(
      "stack",
      create,
      !session.player && field("Your name", textBox("name", { autofocus: true, autocomplete: "nickname" })),
      field("Length", select({ name: "deals" }, LENGTHS)),
      h("div", "actions", button("Cancel", close), submit("Create the challenge")),
    ),
  ]);
}
