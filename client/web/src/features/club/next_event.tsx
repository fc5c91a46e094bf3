// The head of a club's page: the event that is on, or comes next.

import type { ComponentChildren } from "preact";
import { ask, now } from "../../net";
import { control, momentIn, momentInFull } from "../../ui";
import { lineOf, TimeLeft } from "../tournament";
import type { Club } from "./parts";

const StartsIn = ({ at }: { at: number }) => at > now() && <TimeLeft until="Starts" ms={at - now()} />;

type Notice = { eyebrow?: string; name: string; when?: string; note: string; children?: ComponentChildren };

const Notice = ({ eyebrow, name, when, note, children }: Notice) => (
  <div class="stack snug">
    {eyebrow && <p class="eyebrow">{eyebrow}</p>}
    <h2>
      <bdi>{name}</bdi>
    </h2>
    {when && <p>{when}</p>}
    <p class="muted">{note}</p>
    {children}
  </div>
);

function Event({ view, readAt, change, summary }: Club & { summary: Protocol.TournamentSummary }) {
  const { tournament, name, phase, starts_in_ms, can_enter } = summary;
  const { href, standing, facts, verb } = lineOf(summary);
  const at = phase === "waiting" && starts_in_ms !== null ? readAt + starts_in_ms : null;
  // A week's own date is right even on a device whose clock is not.
  const week = view.schedules.flatMap(({ weeks }) => weeks).find((each) => each.tournament === tournament);
  const when =
    at === null ? standing : momentInFull(week ? new Date(week.starts_at) : momentIn(at - performance.now()));
  return (
    <>
      <Notice eyebrow={phase === "waiting" ? "Next event" : "Now on"} name={name} when={when} note={facts}>
        <div class="actions">
          {can_enter && control("Enter", () => change(ask("enter", { tournament })), "primary")}
          {control(verb === "Play" ? verb : "Open its page", href, can_enter ? "" : "primary")}
        </div>
      </Notice>
      {at !== null && <StartsIn at={at} />}
    </>
  );
}

/** After a skipped week, the next one is known before its tournament is made. */
function NoEvent({ schedules, officer }: Protocol.ClubView) {
  const weeks = schedules.flatMap(({ name, weeks }) => weeks.map((week) => ({ name, ...week })));
  const [next] = weeks.filter(({ skipped }) => !skipped).sort((a, b) => a.starts_at.localeCompare(b.starts_at));
  const advice = officer ? "Add a weekly event, or hold a single tournament." : "The officers plan the club’s events.";
  if (!next) return <Notice name="No event is planned" note={advice} />;
  const when = momentInFull(new Date(next.starts_at));
  return <Notice eyebrow="Next event" name={next.name} when={when} note="Entry opens a week before." />;
}

export function NextEvent(club: Club) {
  const next = club.view.tournaments.find(({ phase }) => phase !== "finished");
  return (
    <section class="billboard" aria-label="Next event">
      {next ? <Event {...club} summary={next} /> : <NoEvent {...club.view} />}
    </section>
  );
}
