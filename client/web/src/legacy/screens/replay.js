// A finished race on one clock, and the way to race its ghosts.

import { absolute } from "../../net/site";
import { gameNamed } from "../../rules/games";
import { button, copyButton, linkButton } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { downloadButton } from "../parts/downloads.js";
import { go } from "../parts/navigation.js";
import { readyToBegin } from "../parts/one_race.js";
import { reportResult } from "../parts/reporting.js";
import { localTime } from "../parts/wording.js";
import { replayPlayer } from "../scenes/replay_player.js";
import { unratedNote } from "../scenes/room_parts.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

// A record does not say whether its room was private, so this is said of every race.
const LINK_WARNING = "Even for a private race, the link gives the cards and a winning line to whoever has it.";
const VOID_NOTE =
  "A moderator or the server’s operator struck out the voided results, and the others are ranked without them.";

/** @param {ScreenContext} context @param {Protocol.Record} record */
function actions({ session }, record) {
  const { race, game, undo, limit_s } = record;
  const challenge = async () => {
    if (!(await readyToBegin(session))) return;
    const room = await session.create({ game, from_race: race, seats: 1, private: true, undo, limit_s });
    await room.ready();
    go(`/r/${room.code}`);
  };
  const file = downloadButton(session, "Save", `api/races/${race}`, `samedeal-${race}.json`);
  return h(
    "div",
    "actions",
    button("Race this deal", challenge, "primary"),
    copyButton("Copy link", absolute(`replay/${race}`)),
    linkButton("Review", `#/review/${race}`),
    file,
    record.tournament && linkButton(`Deal ${record.deal_number} of a tournament`, `#/t/${record.tournament}`),
  );
}

/** @param {ScreenContext} context */
export async function replay(context) {
  context.title("Replay");
  const { record } = await context.link.ask("record", { race: context.parts[0] ?? "" });
  const { boards, controls, standings, chart, time } = replayPlayer(context, record);
  const heading = h(
    "header",
    "",
    h("div", "", h("h1", "", gameNamed(record.game).title), h("span", "muted", localTime(record.started_at))),
    time,
  );
  const side = h(
    "aside",
    "side",
    heading,
    h("div", "stack snug", actions(context, record), h("p", "remark", LINK_WARNING)),
    standings,
    record.players.some((row) => row.voided) && h("p", "remark", VOID_NOTE),
    unratedNote(record.unrated),
    chart,
    reportResult(
      context.session,
      record.players.filter((row) => !row.voided),
      record.race,
    ),
  );
  return h("div", "race-layout replay", side, boards, controls);
}
