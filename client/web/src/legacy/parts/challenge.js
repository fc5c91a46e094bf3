// Challenging a friend: a private tournament for two, which each plays when they like.

import { GAMES } from "../../rules/games";
import { button, dialog, field, form, select, submit } from "./controls.js";
import { h } from "./dom.js";
import { newNameField } from "./naming.js";
import { go } from "./navigation.js";

/** @import {Session} from "../../net/session" */

const PITCH = "You both get the same cards, and each play when you like within a week. The link shows no card.";
/** @type {[string, string][]} */
const LENGTHS = [
  ["1", "One deal"],
  ["3", "Three deals"],
  ["5", "Five deals"],
];

/**
 * Asks for the game and the length, and for a name if there is no player yet. Then it opens the challenge's page.
 * @param {Session} session @param {Game} suggested
 */
export async function challengeFriend(session, suggested) {
  await session.resume().catch(() => {});
  const create = async (/** @type {Record<string, string>} */ { name, game, deals }) => {
    await session.signIn({ name });
    const tournament = await session.createTournament({
      name: `${session.player?.name}’s challenge`,
      game,
      format: "anytime",
      deals: Number(deals),
      seats: 2,
      private: true,
    });
    await session.link.ask("enter", { tournament });
    go(`/t/${tournament}`);
  };
  const games = [...GAMES.values()].map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
  dialog("Challenge a friend", (close) => [
    h("p", "muted", PITCH),
    form(
      "stack",
      create,
      !session.player && newNameField(),
      field("Game", select({ name: "game" }, games, suggested.name)),
      field("Length", select({ name: "deals" }, LENGTHS)),
      h("div", "actions", button("Cancel", close), submit("Create the challenge")),
    ),
  ]);
}
