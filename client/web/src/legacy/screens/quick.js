// Waiting for a rival of one's own strength.

import { Search } from "../../net/search";
import { gameNamed } from "../../rules/games";
import { preferenceSwitch } from "../../table/preferences.js";
import { explanations } from "../parts/board_table.js";
import { button, linkButton, notify } from "../parts/controls.js";
import { h, redraw, setText } from "../parts/dom.js";
import { go, reshow } from "../parts/navigation.js";
import { readyToBegin } from "../parts/one_race.js";
import { clock } from "../parts/wording.js";
import { raceBot } from "./home.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const HEADLINES = {
  asking: "Joining the search",
  searching: "Looking for a rival",
  held: "You cannot search just yet",
  matched: "A rival is found",
  ended: "The search has ended",
};

/** @param {ScreenContext} context @param {Game} game @param {Search} search @param {Search["status"]} status */
function news(context, game, { rating, message, botOffer }, status) {
  const offer = status === "searching" && botOffer;
  return [
    h("h1", "", HEADLINES[status]),
    h("p", "muted", game.title, rating !== null && ` · your rating is ${rating}`),
    message && h("p", "", `${message}.`, status === "held" && " The search will then start by itself."),
    offer && [
      h("p", "", "Nobody has come yet. You can keep waiting."),
      button("Race a bot instead", () => raceBot(context.session, game.name, offer), "primary"),
    ],
  ];
}

/** @param {ScreenContext} context @param {string} room */
async function sit({ link, signal }, room) {
  await link.ask("ping"); // Its reply is queued behind the room's events.
  if (!signal.aborted) go(`/r/${room}`, { replace: true });
}

/** @param {ScreenContext} context */
export async function quick(context) {
  const { session, link, signal } = context;
  const game = gameNamed(context.parts[0]);
  context.title("Quick match");
  const unfinished = session.racing.find((room) => room.state.quick);
  if (unfinished) {
    notify("Finish this quick match before you look for another");
    return void go(`/r/${unfinished.code}`, { replace: true });
  }
  const here = location.hash;
  if (!(await readyToBegin(session, game.name)) || signal.aborted) {
    if (location.hash === here && !signal.aborted) go("/", { replace: true });
    return;
  }

  const search = new Search(session, game.name, signal);
  const cancel = () => {
    search.cancel();
    go("/", { replace: true });
  };
  const [report, waited, actions] = [
    h("div", { class: "stack", role: "status" }),
    h("p", "clock"),
    h("div", "actions"),
  ];
  let seated = false;
  context.keepDrawing(() => {
    const status = search.status === "searching" && !link.connected ? "asking" : search.status;
    redraw(report, [status, search.message, search.rating, search.botOffer], () => news(context, game, search, status));
    setText(waited, status === "searching" ? clock((performance.now() - (search.since ?? 0)) / 1000) : "");
    redraw(actions, status === "ended", () =>
      status === "ended"
        ? [linkButton("Back to the lobby", "#/"), button("Search again", reshow, "primary")]
        : button("Cancel", cancel),
    );
    if (search.room && !seated) {
      seated = true;
      sit(context, search.room).catch((error) => notify(error.message));
    }
  });
  return h("div", "page narrow centred", report, waited, actions, preferenceSwitch("sounds"), explanations("ratings"));
}
