// What is going on now: who is waiting for a match, and the public rooms.

import { GAMES } from "../../rules/games";
import { form, linkButton, submit, textBox } from "./controls.js";
import { h, redraw } from "./dom.js";
import { go, pathOfCodeOrLink } from "./navigation.js";
import { nameOf, PHASES } from "./wording.js";

/** @import {ScreenContext} from "./screen_context.js" */

export const ROOMS_EVERY_MS = 4000;

/** The isolates keep a right-to-left name from reordering what is beside it. @param {string} name */
const isolated = (name) => `\u2068${nameOf({ name })}\u2069`;

/** @param {string} game @param {string} detail @param {Node | false} action */
export const gameLine = (game, detail, action) =>
  h("li", "", h("div", "", h("strong", "", GAMES.get(game)?.title ?? game), h("span", "muted", detail)), action);

/** @param {Protocol.RoomSummary} room */
function roomLine(room) {
  const open = room.phase === "lobby" && room.seated < room.seats;
  const others = room.seated - room.players.length;
  const who = room.players.map(isolated).join(", ") + (others > 0 ? ` and ${others} more` : "");
  const count = room.phase === "racing" ? `${room.playing} still playing` : `${room.seated} of ${room.seats}`;
  const facts = [who, PHASES[room.phase], count, room.watching && `${room.watching} watching`];
  const detail = facts.filter(Boolean).join(" · ");
  return gameLine(
    room.game,
    detail,
    linkButton(open ? "Join" : "Watch", `#/${open ? "r" : "watch"}/${room.room}`, "small"),
  );
}

/** People meet only people in a quick match, and bots only bots. @param {Protocol.Searcher} searcher @param {Protocol.Player | null} me */
function searcherLine({ name, bot, game, rating }, me) {
  const detail = `${isolated(name)}${bot ? " (bot)" : ""} is waiting for a match · rating ${rating}`;
  const meets = name !== me?.name && bot === Boolean(me?.bot);
  return gameLine(game, detail, meets && linkButton("Meet them", `#/quick/${game}`, "primary small"));
}

/** @param {Protocol.RoomList} listing @param {Protocol.Player | null} me */
function roomList({ rooms, total, searching }, me) {
  const live = rooms.filter((room) => room.phase !== "finished");
  if (!live.length && !searching.length)
    return h("p", "empty", "No public room is open. Start one, and it shows here.");
  // The server lists finished rooms last, so once it has reached them it has left out no live one.
  const cut = total > rooms.length && live.length === rooms.length;
  const waiting = searching.map((searcher) => searcherLine(searcher, me));
  return [
    h("ul", "lines", waiting, live.map(roomLine)),
    cut && h("p", "muted", `Only the first ${live.length} are shown.`),
  ];
}

/** @param {ScreenContext} context */
export function liveRooms(context) {
  const list = h("div");
  // The rest of the lobby does not wait for this list, and works without it.
  context
    .keepCurrent({
      load: () => context.link.ask("rooms"),
      show: (listing) =>
        redraw(list, [listing.rooms, listing.total, listing.searching, context.me], () =>
          roomList(listing, context.session.player),
        ),
      everyMs: ROOMS_EVERY_MS,
    })
    .catch(() => {});
  const byCode = form(
    "inline",
    ({ code }) => go(pathOfCodeOrLink(code)),
    textBox("code", { placeholder: "Room code or link", "aria-label": "Room code or link" }),
    submit("Open", ""),
  );
  return h(
    "section",
    "panel",
    h("div", "heading", h("h2", "", "Live rooms"), linkButton("Watch now", "#/live", "small")),
    list,
    byCode,
  );
}
