// The top of a tournament's page until it finishes: what happens next and when, and what the viewer can do.

import { button, linkButton } from "./controls.js";
import { h, redraw, setText } from "./dom.js";
import { linkBox } from "./sharing.js";
import { countdownText } from "./times.js";
import { enter, enterAndPlay, playDeal } from "./tournament_play.js";
import { advice, canEnter, headline, inGame } from "./tournament_status.js";
import { isChallenge, tournamentLink } from "./tournament_wording.js";

/** @import {Tournament} from "../../net/tournament" */

/** @param {Tournament} tournament */
function actions(tournament) {
  const { view, dealt } = tournament;
  const { you } = view;
  const [deal] = you?.playable ?? [];
  const main = { "data-key": "main" };
  const heats = view.deals.flatMap(({ rooms }) => rooms);
  const entry = () => {
    if (you?.status) return button("Enter again", () => enter(tournament), "primary", main);
    if (view.format !== "anytime" || view.phase !== "running" || !dealt) {
      // An official need not play, so their own controls stand out instead.
      return button("Enter", () => enter(tournament), you?.official ? "" : "primary", main);
    }
    return button(
      isChallenge(view) ? "Accept and play" : "Enter and play",
      () => enterAndPlay(tournament),
      "primary",
      main,
    );
  };
  const play = () => {
    if (inGame(tournament)) return linkButton("Return to your game", `#/r/${you?.seat?.room}`, "primary");
    const label = view.deals.length > 1 ? `Play deal ${deal}` : "Play now";
    return deal && dealt && button(label, () => playDeal(tournament, deal), "primary", main);
  };
  return [
    canEnter(view) ? entry() : play(),
    !inGame(tournament) &&
      heats.map((room, n) =>
        linkButton(heats.length > 1 ? `Watch heat ${n + 1}` : "Watch the round", `#/watch/${room}`),
      ),
  ];
}

/** @param {Tournament} tournament */
function invitation({ view, session }) {
  const challenge = isChallenge(view);
  if (view.no_entry || (challenge && !view.mine && !view.you?.official)) return null;
  const guests = view.club ? "the club’s members" : "players";
  const note = challenge ? "Send this link to your friend. It shows no card." : `Invite ${guests} with this link.`;
  const kind = challenge && !view.you?.playable.length ? "primary" : "";
  return linkBox(session.link, tournamentLink(view.tournament), { note, text: view.name, kind });
}

/** @param {Tournament} tournament */
export function nextPanel(tournament) {
  const [title, text] = [h("h2"), h("p", "muted")];
  const [label, figure] = [h("span", "muted"), h("strong")];
  const timer = h("p", { class: "time-left", role: "timer" }, label, figure);
  const [buttons, invite] = [h("div", "actions"), h("div", "invitation")];
  const news = h("div", "stack snug", h("div", { class: "stack snug", role: "status" }, title, text), buttons);
  const element = h("section", { class: "billboard next", "aria-label": "What happens next" }, news, timer, invite);
  const draw = () => {
    const { view, startsIn, closesIn, dealt } = tournament;
    setText(title, headline(tournament));
    setText(text, advice(tournament));
    const left = view.round_in_play || view.closed ? null : (startsIn ?? closesIn);
    timer.hidden = left === null;
    setText(label, startsIn === null ? "Closes in" : "Starts in");
    setText(figure, countdownText(left ?? 0));
    const facts = [view.you, view.phase, view.closed, view.no_entry, canEnter(view), view.name];
    redraw(buttons, [facts, view.deals, dealt, inGame(tournament)], () => actions(tournament));
    redraw(invite, facts, () => invitation(tournament));
  };
  return { element, draw };
}
