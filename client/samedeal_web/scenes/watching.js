// Other people's boards, and the result.

import { absolute, button, copyButton, linkButton } from "../parts/controls.js";
import { h, redraw, setText } from "../parts/dom.js";
import { go } from "../parts/navigation.js";
import { resultTable } from "../parts/standings.js";
import { counted, nameOf, verdict } from "../parts/wording.js";
import { hasStock } from "../rules/games.js";
import { BoardGrid } from "../table/board_grid.js";
import { raceLayout, standingsOf } from "./race_layout.js";

/** @import {Race} from "../net/race.js" */
/** @import {Room} from "../net/room.js" */

/** @param {Room} room @param {Race} race */
function dailyActions(room, race) {
  const share = h("span");
  const day = room.state.daily;
  const offer = (/** @type {Protocol.Dailies} */ { games }) => {
    const text = games.find((status) => status.game === race.game.name)?.share;
    if (text) share.replaceWith(copyButton("Share your result", text));
  };
  // The leaderboard's own page says why, if this cannot be had.
  if (room.me) room.session.link.ask("dailies", { day }).then(offer, () => {});
  return [linkButton("See the leaderboard", `#/leaders/${race.game.name}?day=${day}`, "primary"), share];
}

/** @param {Room} room @param {Race} race */
function raceActions(room, race) {
  const again = async () => {
    go(`/quick/${race.game.name}`);
    await room.leave();
  };
  return [
    room.me && button("Rematch", () => room.ready(), "primary"),
    room.me && room.state.quick && button("New rival", again),
    linkButton("Replay", `#/replay/${race.id}`),
    race.mine &&
      race.game.foundations &&
      race.mine.status !== "won" &&
      linkButton("Where did it go wrong?", `#/analysis/${race.id}/${race.mine.player}`),
    copyButton("Copy challenge link", absolute(`replay/${race.id}`)),
  ];
}

/** @param {Room} room @param {Race} race */
function result(room, race) {
  const { state, session } = room;
  const [rows, me] = [standingsOf(race), session.player?.id];
  const tally =
    state.races > 1 &&
    state.players.length <= 6 &&
    state.players.map((player) => `${nameOf(player)}: ${counted(player.wins, "win")}`);
  const eager = state.players.filter((player) => player.ready && !player.bot).map(nameOf);
  return h(
    "section",
    { class: "result", "aria-label": "Result" },
    h("h2", { role: "alert" }, verdict(rows, race.game, me)),
    h("div", "scroll", resultTable(rows, race.ratings, me)),
    tally && h("p", "muted", tally.join(" · ")),
    eager.length > 0 && h("p", "waiting", `Ready for a rematch: ${eager.join(", ")}`),
    h("div", "actions", state.daily ? dailyActions(room, race) : raceActions(room, race)),
  );
}

/** @param {Room} room @param {Race} race */
function caption(room, race) {
  if (race.over) return "";
  if (room.state.daily) return "A daily’s cards stay hidden until its day is over.";
  const held = hasStock(race.game) && room.state.boards === "safe";
  const lag = held ? "Boards stop at the last card that every racer has drawn." : "";
  return race.own ? `Your race is run, and the others play on. ${lag}` : lag;
}

/** @param {Room} room @param {Race} race */
export function watchingScene(room, race) {
  const boards = new BoardGrid(race.game);
  const [outcome, note] = [h("div", "outcome"), h("p", "muted caption")];
  const away = room.me
    ? button("Leave", () => room.leave())
    : linkButton("Stream overlay", `#/overlay/${room.code}`, "roomy");
  const frame = raceLayout(room, race, boards.element, [note, boards.chooser, h("div", "actions", away)]);
  frame.element.querySelector(".side")?.append(outcome);
  const draw = () => {
    frame.draw();
    boards.show(race.rows, room.session.player?.id);
    setText(note, caption(room, race));
    const facts = race.over && [race.standings, room.state.players, room.state.races];
    redraw(outcome, facts, () => race.over && result(room, race));
  };
  return { element: frame.element, draw };
}
