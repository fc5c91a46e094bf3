// The head of a club's page: the event that is on, or comes next.

import { ask, now } from "../../net";
import { Button, countdownText, LinkButton, momentIn, momentInFull } from "../../ui";
import { lineOf } from "../tournament";
import type { Club } from "./parts";

function StartsIn({ at }: { at: number }) {
  const left = at - now();
  return left > 0 ? (
    <p class="time-left" role="timer">
      <span class="muted">Starts in</span>
      <strong>{countdownText(left)}</strong>
    </p>
  ) : null;
}

function Event({ view, readAt, change, summary }: Club & { summary: Protocol.TournamentSummary }) {
  const { tournament, name, phase, starts_in_ms, can_enter } = summary;
  const { standing, facts, verb } = lineOf(summary);
  const at = phase === "waiting" && starts_in_ms !== null ? readAt + starts_in_ms : null;
  // A week's own date is right even on a device whose clock is not.
  const week = view.schedules.flatMap(({ weeks }) => weeks).find((each) => each.tournament === tournament);
  return (
    <>
      <div class="stack snug">
        <p class="eyebrow">{phase === "waiting" ? "Next event" : "Now on"}</p>
        <h2>
          <bdi>{name}</bdi>
        </h2>
        <p>
          {at === null ? standing : momentInFull(week ? new Date(week.starts_at) : momentIn(at - performance.now()))}
        </p>
        <p class="muted">{facts}</p>
        <div class="actions">
          {can_enter && (
            <Button action={() => change(ask("enter", { tournament }))} kind="primary">
              Enter
            </Button>
          )}
          <LinkButton href={`#/t/${tournament}`} kind={can_enter ? "" : "primary"}>
            {verb === "Play" ? verb : "Open its page"}
          </LinkButton>
        </div>
      </div>
      {at !== null && <StartsIn at={at} />}
    </>
  );
}

/** After a skipped week, the next one is known before its tournament is made. */
function NoEvent({ schedules, officer }: Protocol.ClubView) {
  const weeks = schedules.flatMap(({ name, weeks }) => weeks.map((week) => ({ name, ...week })));
  const [next] = weeks.filter(({ skipped }) => !skipped).sort((a, b) => a.starts_at.localeCompare(b.starts_at));
  return next ? (
    <div class="stack snug">
      <p class="eyebrow">Next event</p>
      <h2>
        <bdi>{next.name}</bdi>
      </h2>
      <p>{momentInFull(new Date(next.starts_at))}</p>
      <p class="muted">Entry opens a week before.</p>
    </div>
  ) : (
    <div class="stack snug">
      <h2>No event is planned</h2>
      <p class="muted">
        {officer ? "Add a weekly event, or hold a single tournament." : "The officers plan the club’s events."}
      </p>
    </div>
  );
}

export function NextEvent(club: Club) {
  const next = club.view.tournaments.find(({ phase }) => phase !== "finished");
  return (
    <section class="billboard" aria-label="Next event">
      {next ? <Event {...club} summary={next} /> : <NoEvent {...club.view} />}
    </section>
  );
}
