// A club's page, for its members.

import { boardTable } from "../parts/board_table.js";
import { Club } from "../parts/club.js";
import { comingUp, laterEvents, nextEventPanel, pastEvenings, pastEvents } from "../parts/club_events.js";
import { memberList } from "../parts/club_members.js";
import { officersControls } from "../parts/club_officers.js";
import { seasonTable } from "../parts/club_season.js";
import { dailyCard } from "../parts/daily_card.js";
import { h, redraw } from "../parts/dom.js";
import { codeForm } from "../parts/naming.js";
import { reshow } from "../parts/navigation.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

const DAILY_ROWS = 10;

/** @param {ScreenContext} context @param {string} club */
async function dailyAmongMembers(context, club) {
  const { session, link } = context;
  const element = h("section", { class: "panel", "aria-label": "Today’s daily" });
  const load = async () => {
    const dailies = await session.dailies();
    const asked = dailies.games.map(({ game }) =>
      link.ask("leaderboard", { game, club, day: dailies.day, limit: DAILY_ROWS }),
    );
    return { dailies, boards: await Promise.all(asked) };
  };
  const show = (/** @type {Awaited<ReturnType<typeof load>>} */ { dailies, boards }) => {
    const block = (/** @type {Protocol.DailyStatus} */ status, /** @type {number} */ n) => {
      const { rows, mine, total } = boards[n];
      const withMine = mine && !rows.some(({ player }) => player === mine.player) ? [...rows, mine] : rows;
      return h(
        "div",
        "stack snug",
        dailyCard(session, dailies, { ...status, total, mine: mine ?? status.mine }),
        total > 0 && boardTable({ ...boards[n], rows: withMine }, session, !status.sealed),
      );
    };
    const facts = [dailies, boards.map(({ rows, mine, total }) => [rows, mine, total])];
    redraw(
      element,
      facts,
      () =>
        boards.length > 0 && [
          h("h2", "", "Today’s daily, among members"),
          h("div", "columns", dailies.games.map(block)),
        ],
    );
  };
  // The rest of the page works without these boards.
  await context.keepCurrent({ load, show, boards: ({ boards }) => boards.map(({ game }) => game) }).catch(() => {});
  return element;
}

/** @param {ScreenContext} context */
function signedOut(context) {
  context.on("player", reshow);
  return h(
    "div",
    "page narrow",
    h("h1", "", "This page is for the club’s members"),
    h("p", "muted", "Sign in if you are one, or ask one of its officers for an invite."),
    h("section", "panel", codeForm(context.session)),
  );
}

/** @param {ScreenContext} context */
export async function club(context) {
  if (!context.me) return signedOut(context);
  const panel = (/** @type {string} */ label, kind = "") =>
    h("section", { class: `panel ${kind}`, "aria-label": label });
  const [title, officers] = [h("header"), panel("Officers’ controls", "officers")];
  const [members, coming, season, past] = ["Members", "Coming up", "Season", "Past evenings"].map((label) =>
    panel(label),
  );
  const draw = () => {
    const { view, expanded } = shown;
    context.title(view.name);
    redraw(title, view.name, () => [h("p", "eyebrow", "Club"), h("h1", "", h("bdi", "", view.name))]);
    next.draw();
    redraw(officers, [view.invite, view.name, view.schedules.length], () => view.officer && officersControls(shown));
    redraw(members, [view.members, expanded], () => memberList(shown));
    redraw(coming, [view.schedules, laterEvents(view), view.officer, expanded], () => comingUp(shown));
    redraw(season, [view.season, view.seasons, expanded], () => seasonTable(shown));
    redraw(past, [pastEvents(view), view.season.number, expanded], () => pastEvenings(shown));
  };
  const shown = new Club(context, draw);
  const next = nextEventPanel(shown);
  await shown.load();
  context.every(1000, next.tick);
  const daily = await dailyAmongMembers(context, shown.code);
  return h(
    "div",
    "page club",
    title,
    next.element,
    officers,
    h("div", "columns", members, coming),
    season,
    daily,
    past,
  );
}
