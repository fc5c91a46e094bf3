// Before a race: who is seated, the invite link, and getting ready.

import { isHouse } from "../../net/room";
import { absolute } from "../../net/site";
import { gameNamed } from "../../rules/games";
import { button, linkButton, notify, playerName, select } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { linkBox } from "../parts/sharing.js";
import { castersNote, deskButton, namesOf, staffButton } from "../parts/staff.js";
import { counted, roomOptions } from "../parts/wording.js";
import { removalsButton, removedLines } from "./removals.js";
import {
  earlierResult,
  getReady,
  lapsedNote,
  leaverWins,
  seatButton,
  showRules,
  startButton,
  unratedNote,
} from "./room_parts.js";
import { streamButton } from "./streaming.js";

/** @import {Room} from "../../net/room" */

/** @param {Room} room @param {Protocol.SeatedPlayer} player */
function seatLine(room, player) {
  const { state, session } = room;
  const remove = () => session.link.ask("remove", { room: room.code, player: player.id });
  const notes = [
    player.id === state.host && "host",
    state.races && counted(player.wins, "win"),
    !player.online && !isHouse(player) && (player.away ? "away" : "offline"),
    player.elsewhere && "in another race",
  ];
  return h(
    "li",
    "",
    h("div", "", playerName(player, player === room.me), h("span", "muted", notes.filter(Boolean).join(" · "))),
    room.can("remove") &&
      player.removable &&
      player !== room.me &&
      button("Remove", remove, "quiet small", { "aria-label": `Remove ${player.name}`, "data-key": player.id }),
    h("span", player.ready ? "state ready" : "state", player.ready ? "Ready" : "Not ready"),
  );
}

/** @param {Room} room */
function botMenu(room) {
  const free = ["easy", "medium", "hard"].filter(
    (strength) => !room.state.players.some(({ id }) => id === `house-${strength}`),
  );
  const add = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    room.session.link
      .ask("add_bot", { room: room.code, strength: target.value })
      .catch((error) => notify(error.message));
  const options = free.map((strength) => /** @type {[string, string]} */ ([strength, `A bot, ${strength}`]));
  return free.length > 0 && select({ "aria-label": "Add a bot", onchange: add }, [["", "Add a bot…"], ...options]);
}

/** @param {Room} room */
function actions(room) {
  const { me } = room;
  const leave = button("Leave", () => room.leave(), "quiet");
  const hostsOwn = [room.can("add_bot") && botMenu(room), startButton(room, me ? "" : "primary")];
  if (!me) return [room.hosting ? leave : linkButton("Back", "#/"), seatButton(room), hostsOwn];
  if (!room.can("ready")) return leave;
  const toggle = () => (me.ready ? room.ready(false) : getReady(room));
  return [
    leave,
    hostsOwn,
    button(me.ready ? "Not ready" : "I’m ready", toggle, me.ready ? "" : "primary", {
      "data-key": "ready",
    }),
  ];
}

/** @param {Room} room */
function staffNotes(room) {
  const { host_name, officials = [] } = room.state;
  const host = room.hosting ? "You are the host, with no seat" : ["Hosted by ", h("bdi", "", host_name)];
  return [
    host_name && h("p", "note", host, "."),
    officials.length > 0 && h("p", "note", "Officials: ", namesOf(officials), "."),
    castersNote(room),
  ];
}

/** @param {Room} room */
function absentHostNote({ state, me }) {
  const absent = state.players.some(({ id, online }) => id === state.host && !online);
  const note = "A host who is offline for 30 seconds is away, and the next player becomes the host.";
  return me && absent && !state.fixed_seats && h("p", "muted", note);
}

/** @param {Room} room */
function contents(room) {
  const { state } = room;
  const game = gameNamed(state.game);
  const invite = absolute(`r/${room.code}`);
  const spare = state.free_seats ?? 0;
  const facts = [state.waiting ?? "Waiting for a rematch", room.watching > 0 && `${room.watching} watching`];
  return [
    h(
      "div",
      "lobby-title",
      h("div", "", h("p", "eyebrow", `Room ${room.code}`), h("h1", "", game.title)),
      button("How to play", () => showRules(game), "small"),
      h("p", "muted", `${game.summary}.`),
    ),
    h(
      "ul",
      "chips",
      roomOptions(state).map((option) => h("li", "", option)),
    ),
    unratedNote(state.unrated),
    earlierResult(room, room.race),
    spare > 0 &&
      linkBox(room.session.link, invite, {
        note: "Invite players with this link.",
        text: game.title,
        copy: "Copy invite",
      }),
    h(
      "ul",
      "lines",
      state.players.map((player) => seatLine(room, player)),
      spare > 0 && h("li", "muted", counted(spare, "free seat")),
      removedLines(room),
    ),
    room.leavers.length > 0 && h("ul", "tally", h("li", "", "No longer here:"), leaverWins(room)),
    staffNotes(room),
    absentHostNote(room),
    lapsedNote(room),
    h("p", { class: "waiting", role: "status" }, facts.filter(Boolean).join(" · ")),
    h("div", "actions", actions(room)),
    !state.fixed_seats &&
      h("div", "actions casting", streamButton(room.code), deskButton(room), staffButton(room), removalsButton(room)),
  ];
}

/** @param {Room} room */
export function lobbyScene(room) {
  const panel = h("section", "panel stack lobby");
  const draw = () =>
    redraw(panel, [room.state, room.watching, room.me, room.session.player?.id, room.race?.standings], () =>
      contents(room),
    );
  return { element: h("div", "page narrow", panel), draw };
}
