// The lobby: ways into a race, today's dailies, and the rooms and tournaments that are open.

import { SITE } from "../net/site.js";
import { recall, remember } from "../net/storage.js";
import { challengeFriend } from "../parts/challenge.js";
import { clubPanels } from "../parts/club_list.js";
import { button, form, linkButton, select, submit, textBox } from "../parts/controls.js";
import { cardNotes, dailyCard } from "../parts/daily_card.js";
import { fill, h, redraw, setText } from "../parts/dom.js";
import { chosenGame, gamePicker } from "../parts/game_picker.js";
import { named } from "../parts/naming.js";
import { go, pathOfCodeOrLink } from "../parts/navigation.js";
import { readyToBegin } from "../parts/one_race.js";
import { keyReminder } from "../parts/secrets.js";
import { tournamentNews } from "../parts/tournament_news.js";
import { roomName } from "../parts/tournament_wording.js";
import { counted, nameOf, PHASES } from "../parts/wording.js";
import { GAMES } from "../rules/games.js";
import { fan } from "../table/faces.js";

/** @import {Session} from "../net/session.js" */
/** @import {ScreenContext} from "../parts/screen_context.js" */

const ROOMS_EVERY_MS = 4000;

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
  );
}

/** @param {string} game @param {string} detail @param {Node} action */
const line = (game, detail, action) =>
  h("li", "", h("div", "", h("strong", "", GAMES.get(game)?.title ?? game), h("span", "muted", detail)), action);

/** @param {Protocol.RoomSummary} room */
function roomLine(room) {
  const open = room.phase === "lobby" && room.seated < room.seats;
  const facts = [PHASES[room.phase], `${room.seated} of ${room.seats}`, room.watching && `${room.watching} watching`];
  // The isolates keep a right-to-left name from reordering the facts.
  const detail = [`\u2068${nameOf({ name: room.host })}\u2069`, ...facts.filter(Boolean)].join(" · ");
  return line(
    room.game,
    detail,
    linkButton(open ? "Join" : "Watch", `#/${open ? "r" : "watch"}/${room.room}`, "small"),
  );
}

/** @param {Protocol.RoomList} listing */
function roomList({ rooms, total }) {
  const live = rooms.filter((room) => room.phase !== "finished");
  if (!live.length) return h("p", "empty", "No public room is open. Start one, and it shows here.");
  // The server lists finished rooms last, so once it has reached them it has left out no live one.
  const cut = total > rooms.length && live.length === rooms.length;
  return [h("ul", "lines", live.map(roomLine)), cut && h("p", "muted", `Only the first ${live.length} are shown.`)];
}

/** @param {ScreenContext} context */
function liveRooms(context) {
  const list = h("div");
  // The rest of the lobby does not wait for this list, and works without it.
  context
    .keepCurrent({
      load: () => context.link.ask("rooms"),
      show: (listing) => redraw(list, [listing.rooms, listing.total], () => roomList(listing)),
      everyMs: ROOMS_EVERY_MS,
    })
    .catch(() => {});
  const byCode = form(
    "inline",
    ({ code }) => go(pathOfCodeOrLink(code)),
    textBox("code", { placeholder: "Room code or link", "aria-label": "Room code or link" }),
    submit("Open", ""),
  );
  return h("section", "panel", h("h2", "", "Live rooms"), list, byCode);
}

/** @param {ScreenContext} context */
function ownSeats(context) {
  const element = h("div");
  context.keepDrawing(() => {
    const open = context.session.seats.map((room) => room.state).filter((state) => state.phase !== "finished");
    const back = (/** @type {Protocol.RoomEvent} */ state) =>
      line(
        state.game,
        `${roomName(state)} · ${PHASES[state.phase]}`,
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

/** @param {ScreenContext} context */
export async function home(context) {
  const { session } = context;
  const [today, reminder, tournaments, clubs, cases] = await Promise.all([
    todaysChallenge(context),
    keyReminder(context),
    tournamentNews(context),
    clubPanels(context),
    waitingCases(context),
  ]);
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
    cases,
    clubs.own,
    tournaments.own,
    h("section", "hero", h("div", "stack", title, pitch, picker, waysIn(session)), cards),
    ownSeats(context),
    reminder,
    h("div", "columns", liveRooms(context), today),
    tournaments.others,
    clubs.offer,
  );
}
