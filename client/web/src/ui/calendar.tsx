// Stepping through days, weeks and months. Days are in UTC, and a week starts on Monday.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./buttons";
import { dayName } from "./times";

type Unit = "day" | "week" | "month";

const DAY_MS = 86_400_000;

const shifted = (day: string, days: number) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** The first and last days of the day, week or month that holds this day. */
function spanOf(day: string, unit: Unit) {
  if (unit === "day") return [day, day];
  const date = new Date(day);
  if (unit === "week") {
    const monday = shifted(day, -((date.getUTCDay() + 6) % 7));
    return [monday, shifted(monday, 6)];
  }
  const length = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate();
  return [`${day.slice(0, 8)}01`, `${day.slice(0, 8)}${length}`];
}

export function spanName(day: string, unit: Unit) {
  if (unit === "day") return dayName(day);
  if (unit === "week") return spanOf(day, unit).map(dayName).join(" – ");
  return new Date(day).toLocaleDateString(undefined, { month: "long", year: "numeric", timeZone: "UTC" });
}

type Props = {
  dailies: Pick<Protocol.Dailies, "day" | "today" | "games">;
  unit: Unit;
  choose: (day: string, how: { replace: boolean }) => void;
};

/** Buttons for the span before and the span after, and for days a date box between them. */
export function Calendar({ dailies: { day, today, games }, unit, choose }: Props) {
  const earliest = games.map((status) => status.first_day).sort()[0] ?? today;
  const [first, last] = spanOf(day, unit);
  const box = useRef<HTMLInputElement>(null);
  // A date that is being typed is ahead of the day that is shown, and must be left alone.
  useLayoutEffect(() => {
    if (box.current && !box.current.matches(":focus")) box.current.value = box.current.defaultValue = day;
  });
  // Typing a date passes through other dates, which Back should not have to visit.
  const typed = ({ value, validity }: HTMLInputElement) => value && validity.valid && choose(value, { replace: true });
  const step = (to: string) => () => choose(to, { replace: false });
  return (
    <div class="actions">
      <Button action={step(shifted(first, -1))} aria-label={`The ${unit} before`} disabled={first <= earliest}>
        ‹
      </Button>
      {unit === "day" && (
        <input
          type="date"
          ref={box}
          min={earliest}
          max={today}
          aria-label="Day"
          onChange={(event) => typed(event.currentTarget)}
        />
      )}
      <Button action={step(shifted(last, 1))} aria-label={`The ${unit} after`} disabled={last >= today}>
        ›
      </Button>
    </div>
  );
}
