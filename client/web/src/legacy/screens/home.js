// The lobby: ways into a race, today's dailies, and the rooms and tournaments that are open.

import { SITE } from "../../net/site";
import { recall, remember } from "../../net/storage";
import { fan } from "../../table/faces.js";
import { challengeFriend } from "../parts/challenge.js";
import { clubPanels } from "../parts/club_list.js";
import { button, linkButton, messageOf, notify, select } from "../parts/controls.js";
import { cardNotes, dailyCard } from "../parts/daily_card.js";
import { fill, h, redraw, setText } from "../parts/dom.js";
import { chosenGame, gamePicker } from "../parts/game_picker.js";
import { lessonOffer } from "../parts/lesson_offer.js";
import { gameLine, liveRooms } from "../parts/live_rooms.js";
import { named } from "../parts/naming.js";
import { go } from "../parts/navigation.js";
import { readyToBegin } from "../parts/one_race.js";
import { practise } from "../parts/practice.js";
import { keyReminder } from "../parts/secrets.js";
import { tournamentNews } from "../parts/tournament_news.js";
import { roomName } from "../parts/tournament_wording.js";
import { counted, PHASES } from "../parts/wording.js";

/** @import {Session} from "../../net/session" */
/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {Session} session @param {string} game @param {string} strength */
export async function raceBot(session, game, strength) {
  if (!(await readyToBegin(session))) return;
  const room = await session.create({ game, bots: [strength], private: true });
  await room.ready();
  go(`/r/${room.code}`);
}

/** @param {Session} session */
function waysIn(session) {
  const strength = select(
    { "aria-label": "The bot’s strength", onchange: () => remember("strength", strength.value) },
    [
      ["easy", "Easy"],
      ["medium", "Medium"],
      ["hard", "Hard"],
    ],
    recall("strength") ?? "easy",
  );
  const queue = async () => (await named(session)) && go(`/quick/${chosenGame().name}`);
  return h(
    "div",
    "ways",
    h(
      "div",
      "joined",
      button("Race a bot", () => raceBot(session, chosenGame().name, strength.value), "primary"),
      strength,
    ),
    button("Quick match", queue),
    linkButton("Play a friend", "#/new"),
    h(
      "div",
      "later",
      button("Challenge a friend", () => challengeFriend(session, chosenGame())),
      h("span", "muted", "They play the same cards later."),
    ),
    h(
      "div",
      "later learning",
      linkButton("Lessons", "#/lessons"),
      button("Practise with hints", () => practise(session, chosenGame().name)),
      h("span", "muted", "Neither has a clock."),
    ),
  );
}

/** @param {ScreenContext} context */
function ownSeats(context) {
  const element = h("div");
  context.keepDrawing(() => {
    const { seats, hosted } = context.session;
    const open = [...seats.filter(({ state }) => state.phase !== "finished"), ...hosted].map((room) => room.state);
    const back = (/** @type {Protocol.RoomEvent} */ state) =>
      gameLine(
        state.game,
        `${roomName(state)} · ${state.practice ? "No clock" : PHASES[state.phase]}`,
        linkButton("Return", `#/r/${state.room}`, "primary small"),
      );
    redraw(
      element,
      open.map((state) => [state.room, state.phase]),
      () => open.length > 0 && h("section", "panel", h("h2", "", "Your games"), h("ul", "lines", open.map(back))),
    );
  });
  return element;
}

/** @param {ScreenContext} context */
async function todaysChallenge(context) {
  const { session } = context;
  const element = h("section", "panel");
  await context
    .keepCurrent({
      load: () => session.dailies(),
      show(dailies) {
        const cards = () => dailies.games.map((status) => dailyCard(session, dailies, status));
        redraw(
          element,
          dailies,
          () => dailies.games.length > 0 && [h("h2", "", "Today’s challenge"), cards(), cardNotes(dailies)],
        );
      },
      boards: (dailies) => dailies.games.map((status) => status.game),
    })
    .catch(() => {});
  return element;
}

/** It is empty unless the player is a moderator and something awaits them. @param {ScreenContext} context */
async function waitingCases(context) {
  const element = h("section", "panel reminder");
  const load = async () => (context.session.moderator ? (await context.link.ask("moderation")).cases.length : 0);
  const show = (/** @type {number} */ count) =>
    redraw(
      element,
      count,
      () =>
        count > 0 && [
          h("p", "", `${counted(count, "case")} for a moderator to look at.`),
          linkButton("Moderation", "#/moderation", "small"),
        ],
    );
  // A refusal means that the operator has taken the role away.
  await context.keepCurrent({ load: () => load().catch(() => 0), show });
  return element;
}

/** A place for a panel that needs the server, which the rest of the page does not wait for. @param {Promise<Node>} panel */
function later(panel) {
  const place = document.createComment("");
  panel.then((node) => place.replaceWith(node || "")).catch((error) => notify(messageOf(error)));
  return place;
}

/** @param {ScreenContext} context */
export function home(context) {
  const { session } = context;
  const greeted = session.resume().catch(() => {});
  const [today, reminder, tournaments, clubs, cases] = [
    todaysChallenge,
    keyReminder,
    tournamentNews,
    clubPanels,
    waitingCases,
  ].map((panel) => greeted.then(() => panel(context)));
  const cards = h("div", "show");
  const picker = gamePicker((game) => {
    const run = game.foundations ? ["AS", "2S", "3H", "QD", "KC"] : ["TC", "JD", "QS", "KH", "AC"];
    fill(cards, fan(game.step < 0 && game.wraps ? run.reverse() : run));
  });
  const [title, notice] = [h("h1"), h("p", "site-notice")];
  context.keepDrawing(() => {
    setText(title, SITE.site_name ?? "Solitaire, as a race");
    setText(notice, SITE.notice ?? "");
  });
  const pitch = h("p", "lead", "Everybody gets the same cards. The better player wins.");
  return h(
    "div",
    "page",
    notice,
    lessonOffer(true),
    later(cases),
    later(clubs.then(({ own }) => own)),
    later(tournaments.then(({ own }) => own)),
    h("section", "hero", h("div", "stack", title, pitch, picker, waysIn(session)), cards),
    ownSeats(context),
    later(reminder),
    h("div", "columns", liveRooms(context), later(today)),
    later(tournaments.then(({ others }) => others)),
    later(clubs.then(({ offer }) => offer)),
  );
}
