// A club's tournaments: the next one, the weekly schedules, and the past evenings.

import { absolute } from "../../net/site";
import { gameNamed } from "../../rules/games";
import { button, confirmed, copyButton, dialog, linkButton } from "./controls.js";
import { h, redraw, setText } from "./dom.js";
import { countdownText, momentIn, momentInFull, momentInWords } from "./times.js";
import { lineOf, tournamentLines } from "./tournament_list.js";
import { capital } from "./wording.js";

/** @import {Club} from "./club.js" */
/** @typedef {Protocol.TournamentSummary} Summary */

const WEEKS_AT_FIRST = 3;
const EVENINGS_AT_FIRST = 5;

/** @param {Protocol.ClubView} view */
const unfinished = ({ tournaments }) => tournaments.filter(({ phase }) => phase !== "finished");

/** Entry is a click away before the start. If it is refused, the server says why. @param {Summary} summary */
const offersEntry = ({ status, phase }) => phase === "waiting" && (status ?? "withdrawn") === "withdrawn";

/** @param {Club} club @param {Summary} summary */
function nextEvent(club, summary) {
  const { tournament, name, phase, starts_in_ms } = summary;
  const { standing, facts, verb } = lineOf(summary);
  const enter = async () => {
    await club.context.link.ask("enter", { tournament });
    await club.load();
  };
  const ahead = phase === "waiting" && starts_in_ms !== null;
  // A week's own date is right even on a device whose clock is not.
  const week = club.view.schedules.flatMap(({ weeks }) => weeks).find((each) => each.tournament === tournament);
  return [
    h("p", "eyebrow", phase === "waiting" ? "Next event" : "Now on"),
    h("h2", "", h("bdi", "", name)),
    h("p", "", ahead ? momentInFull(week ? new Date(week.starts_at) : momentIn(starts_in_ms)) : standing),
    h("p", "muted", facts),
    h(
      "div",
      "actions",
      offersEntry(summary) && button("Enter", enter, "primary"),
      linkButton(verb === "Play" ? verb : "Open its page", `#/t/${tournament}`, offersEntry(summary) ? "" : "primary"),
    ),
  ];
}

/** After a skipped week, the next one is known before its tournament is made. @param {Protocol.ClubView} view */
function noEvent({ schedules, officer }) {
  const weeks = schedules.flatMap(({ name, weeks }) => weeks.map((week) => ({ name, ...week })));
  const [next] = weeks.filter(({ skipped }) => !skipped).sort((a, b) => a.starts_at.localeCompare(b.starts_at));
  if (!next) {
    const who = officer ? "Add a weekly event, or hold a single tournament." : "The officers plan the club’s events.";
    return [h("h2", "", "No event is planned"), h("p", "muted", who)];
  }
  return [
    h("p", "eyebrow", "Next event"),
    h("h2", "", h("bdi", "", next.name)),
    h("p", "", momentInFull(new Date(next.starts_at))),
    h("p", "muted", "Entry opens a week before."),
  ];
}

/** @param {Club} club */
export function nextEventPanel(club) {
  const [news, figure] = [h("div", "stack snug"), h("strong")];
  const timer = h("p", { class: "time-left", role: "timer" }, h("span", "muted", "Starts in"), figure);
  const tick = () => {
    const [next] = unfinished(club.view);
    const left = next?.phase === "waiting" ? (next.starts_in_ms ?? 0) - (performance.now() - club.readAt) : 0;
    timer.hidden = left <= 0;
    setText(figure, countdownText(Math.max(0, left)));
  };
  const draw = () => {
    const { view } = club;
    const [next] = unfinished(view);
    const facts = next ? [lineOf(next), offersEntry(next)] : [view.schedules, view.officer];
    redraw(news, facts, () => (next ? nextEvent(club, next) : noEvent(view)));
    tick();
  };
  return { element: h("section", { class: "billboard", "aria-label": "Next event" }, news, timer), draw, tick };
}

/** @param {Club} club @param {Protocol.ClubSchedule} schedule @param {Protocol.Week} week */
function weekLine(club, { schedule }, { day, starts_at, skipped, tournament }) {
  const when = capital(momentInWords(new Date(starts_at)));
  const toggle = async () => {
    const effect = `${when} is open for entry, so it is called off for good.`;
    if (tournament && !(await confirmed("Skip this week?", effect, "Skip it"))) return;
    await club.ask("skip_week", { schedule, day, skip: !skipped });
  };
  const verb = skipped ? "Put back" : "Skip";
  return h(
    "li",
    "",
    h("div", skipped ? "muted" : "", tournament ? h("a", { href: `#/t/${tournament}` }, when) : when),
    skipped && h("span", "state", "Skipped"),
    club.view.officer &&
      button(verb, toggle, "quiet small", { "aria-label": `${verb} ${day}`, "data-key": schedule + day }),
  );
}

/** @param {Club} club @param {Protocol.ClubSchedule} plan */
function scheduleBlock(club, plan) {
  const { schedule, name, game, weekday, time, zone } = plan;
  const end = async () => {
    const effect = "No further week is held, and the one that is open for entry is called off. Past results stay.";
    if (await confirmed(`End “${name}”?`, effect, "End it")) await club.ask("end_schedule", { schedule });
  };
  const { shown, more } = club.shortened(schedule, plan.weeks, (_, n) => n < WEEKS_AT_FIRST);
  const about = `${gameNamed(game).title} · ${capital(weekday)}s at ${time} in ${zone.replaceAll("_", " ")}`;
  return h(
    "div",
    "schedule",
    h("div", "line", h("div", "", h("strong", "", name), h("span", "muted", about))),
    h(
      "ul",
      "lines weeks",
      shown.map((week) => weekLine(club, plan, week)),
    ),
    h(
      "div",
      "actions",
      more,
      club.view.officer && button("End the schedule", end, "danger small", { "data-key": `end ${schedule}` }),
    ),
  );
}

/** @param {Protocol.ClubView} view */
function showCalendar({ calendar }) {
  const url = absolute(`.${calendar}`);
  dialog("Your calendar address", (close) => [
    h(
      "p",
      "muted",
      "Subscribe to it in a calendar app, and the club’s events stay up to date there. It is yours alone, and stops working if you leave.",
    ),
    h("input", { readonly: true, value: url, "aria-label": "Calendar address" }),
    h(
      "p",
      "muted",
      "Subscribe opens the calendar app on this device. For a calendar on the web, such as Google’s or Outlook’s, copy the address and add it there.",
    ),
    h(
      "div",
      "actions",
      copyButton("Copy", url),
      linkButton("Subscribe", url.replace(/^https?/, "webcal")),
      button("Done", close, "primary"),
    ),
  ]);
}

/** The unfinished tournaments after the next one. @param {Protocol.ClubView} view */
export const laterEvents = (view) => unfinished(view).slice(1).map(lineOf);

/** @param {Club} club */
export function comingUp(club) {
  const { view } = club;
  const later = laterEvents(view);
  return [
    h(
      "header",
      "heading",
      h("h2", "", "Coming up"),
      button("Add to calendar", () => showCalendar(view), "small"),
    ),
    later.length > 0 && tournamentLines(later, ""),
    view.schedules.map((plan) => scheduleBlock(club, plan)),
    view.schedules.length > 0
      ? h("p", "note", "The dates are in your own time.")
      : h("p", "muted", "There is no weekly event."),
  ];
}

/** The latest first. With an earlier season on show, they are the ones that counted for it. @param {Protocol.ClubView} view */
export function pastEvents({ tournaments, season }) {
  const counted = new Map(season.tournaments.map((each) => [each.tournament, each]));
  const finished = new Map(
    tournaments.filter(({ phase }) => phase === "finished").map((each) => [each.tournament, each]),
  );
  const uncounted = [...finished.values()].filter(({ tournament }) => !counted.has(tournament));
  const all = [...counted.values(), ...(season.ended_at ? [] : uncounted)];
  return all
    .sort((a, b) => (b.finished_at ?? "").localeCompare(a.finished_at ?? ""))
    .map(({ tournament: code, name, finished_at }) => {
      const [winners, own] = [counted.get(code)?.winners, finished.get(code)];
      const day = new Date(finished_at ?? 0).toLocaleDateString(undefined, { dateStyle: "medium" });
      // The isolates keep a right-to-left name from reordering what is beside it.
      if (own?.called_off) return { code, name, standing: "Called off", facts: day, verb: "Open" };
      const standing = winners?.length
        ? `Won by ${winners.map((each) => `\u2068${each}\u2069`).join(", ")}`
        : "Finished";
      return { code, name, standing, facts: own?.rank ? `${day} · ${lineOf(own).standing}` : day, verb: "Result" };
    });
}

/** @param {Club} club */
export function pastEvenings(club) {
  const { season } = club.view;
  const { shown, more } = club.shortened("evenings", pastEvents(club.view), (_, n) => n < EVENINGS_AT_FIRST);
  return [
    h("h2", "", season.ended_at ? `The evenings of season ${season.number}` : "Past evenings"),
    tournamentLines(shown, "None has been played."),
    more,
  ];
}
