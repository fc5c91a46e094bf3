// What a day's results depend on.

import type { Day, Topic } from "../../net";

export const topicsOfDay = ({ day, today, games }: Day): Topic[] => [
  "dailies",
  ...(day === today ? games.map(({ game }) => `leaderboard:${game}` as const) : []),
];
