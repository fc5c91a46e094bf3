// Waiting for a rival of one's own strength.

import { button, linkButton, notify } from "../parts/controls.js";
import { fill, h, setText } from "../parts/dom.js";
import { named } from "../parts/naming.js";
import { go } from "../parts/navigation.js";
import { clock } from "../parts/wording.js";
import { gameNamed } from "../rules/games.js";
import { raceBot } from "./home.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {ScreenContext} context */
export async function quick(context) {
  const { session, link } = context;
  const game = gameNamed(context.parts[0]);
  context.title("Quick match");
  if (!(await named(session))) return void go("/", { replace: true });
  const [rating, waited, offer] = [h("p", "muted"), h("p", "clock"), h("div", { class: "stack", role: "status" })];

  const sit = async (/** @type {string} */ room) => {
    await link.ask("ping"); // Its reply is queued behind the room's events.
    go(`/r/${room}`, { replace: true });
  };
  const queue = async () => {
    const reply = await link.ask("quick", { game: game.name });
    setText(rating, `${game.title} · your rating is ${reply.rating}`);
    if (reply.room) await sit(reply.room);
  };
  context.on("matched", ({ room }) => sit(room));
  context.on("bot_offer", ({ strength }) => {
    const instead = button("Race a bot instead", () => raceBot(session, game.name, strength), "primary");
    fill(offer, h("p", "", "Nobody has come yet. You can keep waiting."), h("div", "", instead));
  });
  context.atEnd(() => link.send("unqueue", {}, undefined, false));
  await queue();
  // A wait lasts only as long as its socket.
  context.on("open", () => queue().catch((error) => notify(error.message)));
  const since = performance.now();
  context.keepDrawing(() => setText(waited, clock((performance.now() - since) / 1000)));
  return h(
    "div",
    "page narrow centred",
    h("h1", "", "Looking for a rival"),
    rating,
    waited,
    offer,
    linkButton("Cancel", "#/"),
  );
}
