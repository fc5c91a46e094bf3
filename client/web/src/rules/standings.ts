// Who is ahead: the higher score, then less time. Those who did not play come last, and then the disqualified.

type Result = Pick<Standing, "score" | "time_ms" | "unplayed" | "disqualified">;

const markedLast = (a = false, b = false) => Number(a) - Number(b);

export const byMerit = (a: Result, b: Result) =>
  markedLast(a.disqualified, b.disqualified) ||
  markedLast(a.unplayed, b.unplayed) ||
  b.score - a.score ||
  a.time_ms - b.time_ms;

/** The rows best first, with their ranks set. Exact ties share one: 1, 1, 3. */
export function ranked<Row extends Standing>(rows: Row[]) {
  const sorted = [...rows].sort(byMerit);
  return sorted.map((row) => ({ ...row, rank: sorted.findIndex((other) => !byMerit(row, other)) + 1 }));
}

/** How a recorded player stood at a time of the race. */
export function standingAt({ player, name, bot, status, curve, ended_ms }: Protocol.Ghost, ms: number): Standing {
  const reached = curve.findLastIndex(([at]) => at <= ms);
  const index = Math.max(0, reached);
  const [time_ms, score] = curve[index];
  const ended = index === curve.length - 1 && ms >= (ended_ms ?? 0);
  return { player, name, bot, rank: 0, score, time_ms, status: ended ? status : "playing" };
}
