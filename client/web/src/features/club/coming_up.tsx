// A club's later tournaments, and its weekly schedules.

import { absolute, ask } from "../../net";
import { gameNamed } from "../../rules";
import {
  Button,
  CopyButton,
  capital,
  classes,
  confirmed,
  dialog,
  LinkButton,
  LinkField,
  momentInWords,
} from "../../ui";
import { TournamentLines } from "../tournament";
import { type Club, useShortened } from "./parts";

const WEEKS_AT_FIRST = 3;

function WeekLine({ view, change, schedule, week }: Club & { schedule: string; week: Protocol.Week }) {
  const { day, skipped, tournament } = week;
  const when = capital(momentInWords(new Date(week.starts_at)));
  const verb = skipped ? "Put back" : "Skip";
  async function toggle() {
    const effect = `${when} is open for entry, and will be called off. You can put it back until its time, with its entries.`;
    if (tournament && !(await confirmed("Skip this week?", effect, "Skip it"))) return;
    await change(ask("skip_week", { club: view.club, schedule, day, skip: !skipped }));
  }
  return (
    <li>
      <div class={classes(skipped && "muted")}>{tournament ? <a href={`#/t/${tournament}`}>{when}</a> : when}</div>
      {skipped && <span class="state">Skipped</span>}
      {view.officer && (
        <Button action={toggle} kind="quiet small" aria-label={`${verb} ${day}`}>
          {verb}
        </Button>
      )}
    </li>
  );
}

function Schedule({ plan, ...club }: Club & { plan: Protocol.ClubSchedule }) {
  const { schedule, name, game, weekday, time, zone } = plan;
  const { shown, more } = useShortened(plan.weeks, (_, n) => n < WEEKS_AT_FIRST);
  async function end() {
    const effect = "No further week is held, and the one that is open for entry is called off. Past results stay.";
    if (await confirmed(`End “${name}”?`, effect, "End it"))
      await club.change(ask("end_schedule", { club: club.view.club, schedule }));
  }
  return (
    <div class="schedule">
      <div class="line">
        <div>
          <strong>{name}</strong>
          <span class="muted">{`${gameNamed(game).title} · ${capital(weekday)}s at ${time} in ${zone.replaceAll("_", " ")}`}</span>
        </div>
      </div>
      <ul class="lines weeks">
        {shown.map((week) => (
          <WeekLine key={week.day} {...club} schedule={schedule} week={week} />
        ))}
      </ul>
      <div class="actions">
        {more}
        {club.view.officer && (
          <Button action={end} kind="danger small">
            End the schedule
          </Button>
        )}
      </div>
    </div>
  );
}

const showCalendar = (url: string) =>
  dialog("Your calendar address", (close) => (
    <>
      <p class="muted">
        Subscribe to it in a calendar app, and the club’s events stay up to date there. It is yours alone, and stops
        working if you leave.
      </p>
      <LinkField url={url} label="Calendar address" />
      <p class="muted">
        Subscribe opens the calendar app on this device. For a calendar on the web, such as Google’s or Outlook’s, copy
        the address and add it there.
      </p>
      <div class="actions">
        <CopyButton text={url}>Copy</CopyButton>
        <LinkButton href={url.replace(/^https?/, "webcal")}>Subscribe</LinkButton>
        <Button action={close} kind="primary">
          Done
        </Button>
      </div>
    </>
  ));

export function ComingUp(club: Club) {
  const { tournaments, schedules, calendar } = club.view;
  const [, ...later] = tournaments.filter(({ phase }) => phase !== "finished");
  return (
    <section class="panel" aria-label="Coming up">
      <header class="heading">
        <h2>Coming up</h2>
        <Button action={() => showCalendar(absolute(`.${calendar}`))} kind="small">
          Add to calendar
        </Button>
      </header>
      {later.length > 0 && <TournamentLines summaries={later} />}
      {schedules.map((plan) => (
        <Schedule key={plan.schedule} {...club} plan={plan} />
      ))}
      {schedules.length ? (
        <p class="note">The dates are in your own time.</p>
      ) : (
        <p class="muted">There is no weekly event.</p>
      )}
    </section>
  );
}
