// Learns when something that a page has read may have changed. No other module has a timer for that.

import { session } from "./page_session";

export type Topic =
  | "account"
  | "clubs"
  | `club:${string}`
  | "dailies"
  | `leaderboard:${string}`
  | "moderation"
  | "profile"
  | "rooms"
  | "tournaments";

/** The server does not announce most changes, so a topic is trusted for this long. */
const PERIODS_MS: Record<string, number> = { rooms: 4000, club: 15_000, account: 300_000 };
const USUAL_PERIOD_MS = 30_000;
// A busy leaderboard changes every second. Following it at this pace, after a short burst, keeps a
// club of 40 behind one address within the server's `queries_per_minute`.
const GAP_MS = 8000;
const BURST = 3;

/** How many parts of the page follow today's leaderboard of each game. */
const boards = new Map<string, number>();

const tell = (type: "subscribe" | "unsubscribe", game: string) => session.link.send(type, { game }, undefined, false);

session.on("open", () => {
  for (const game of boards.keys()) tell("subscribe", game);
});

function followBoard(game: string, until: AbortSignal) {
  if (!boards.has(game)) tell("subscribe", game);
  boards.set(game, (boards.get(game) ?? 0) + 1);
  until.addEventListener("abort", () => {
    const others = (boards.get(game) ?? 1) - 1;
    if (others) return boards.set(game, others);
    boards.delete(game);
    tell("unsubscribe", game);
  });
}

function paced(action: () => void, until: AbortSignal) {
  let [timer, due] = [0, -Infinity];
  until.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    if (timer) return;
    due = Math.max(due + GAP_MS, performance.now() - (BURST - 1) * GAP_MS);
    const act = () => {
      timer = 0;
      action();
    };
    timer = setTimeout(act, Math.max(0, due - performance.now()));
  };
}

export function followTopic(topic: Topic, changed: () => void, until: AbortSignal) {
  const [kind, name] = topic.split(":");
  const soon = paced(changed, until);
  if (kind === "leaderboard") {
    followBoard(name, until);
    session.on("leaderboard", ({ page }) => page.game === name && soon(), until);
    return;
  }
  if (kind === "tournaments") session.on("tournament", soon, until);
  const timer = setInterval(changed, PERIODS_MS[kind] ?? USUAL_PERIOD_MS);
  until.addEventListener("abort", () => clearInterval(timer));
}
