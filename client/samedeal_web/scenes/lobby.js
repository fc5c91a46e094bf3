// Before a race: who is seated, the invite link, and getting ready.

import { isHouse } from "../net/room.js";
import { absolute, button, copyButton, linkButton, notify, playerName, select } from "../parts/controls.js";
import { h, redraw } from "../parts/dom.js";
import { named } from "../parts/naming.js";
import { counted, roomOptions } from "../parts/wording.js";
import { gameNamed } from "../rules/games.js";

/** @import {Room} from "../net/room.js" */

/** @param {Room} room @param {Protocol.SeatedPlayer} player */
function seatLine(room, player) {
  const { state, session } = room;
  const remove = () => session.link.ask("remove", { room: room.code, player: player.id });
  const notes = [
    player.id === state.host && "host",
    state.races && counted(player.wins, "win"),
    !player.online && !isHouse(player) && "away",
  ];
  return h(
    "li",
    "",
    h("div", "", playerName(player, player === room.me), h("span", "muted", notes.filter(Boolean).join(" · "))),
    room.hosting &&
      player !== room.me &&
      button("Remove", remove, "quiet small", { "aria-label": `Remove ${player.name}` }),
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
  const { me, state, session } = room;
  const spare = state.players.length < state.seats;
  if (!me) {
    const sit = async () => {
      if (await named(session)) await session.join(room.code);
    };
    return [linkButton("Back", "#/"), spare && button("Take a seat", sit, "primary")];
  }
  return [
    button("Leave", () => room.leave(), "quiet"),
    room.hosting && spare && botMenu(room),
    room.hosting && button(state.players.length > 1 ? "Start now" : "Play alone", () => room.start()),
    button(me.ready ? "Not ready" : "I’m ready", () => room.ready(!me.ready), me.ready ? "" : "primary", {
      "data-key": "ready",
    }),
  ];
}

/** @param {Room} room */
function contents(room) {
  const { state } = room;
  const game = gameNamed(state.game);
  const invite = absolute(`r/${room.code}`);
  const spare = state.seats - state.players.length;
  return [
    h("div", "", h("p", "eyebrow", `Room ${room.code}`), h("h1", "", game.title), h("p", "muted", `${game.summary}.`)),
    h(
      "ul",
      "chips",
      roomOptions(state).map((option) => h("li", "", option)),
    ),
    spare > 0 &&
      h(
        "div",
        "invite",
        h("input", { readonly: true, value: invite, "aria-label": "Invite link" }),
        copyButton("Copy invite", invite),
      ),
    h(
      "ul",
      "lines",
      state.players.map((player) => seatLine(room, player)),
      spare > 0 && h("li", "muted", counted(spare, "free seat")),
    ),
    h("p", { class: "waiting", role: "status" }, state.waiting, room.watching > 0 && ` · ${room.watching} watching`),
    h("div", "actions", actions(room)),
  ];
}

/** @param {Room} room */
export function lobbyScene(room) {
  const panel = h("section", "panel stack");
  const draw = () => redraw(panel, [room.state, room.watching, room.me], () => contents(room));
  return { element: h("div", "page narrow", panel), draw };
}
