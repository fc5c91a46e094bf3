// A player's figures and progress in one game.

import { gameNamed } from "../../rules";
import { counted, dayName, LineChart, Panel, raceTime } from "../../ui";

/** The points are oldest first. */
type TrendProps = { title: string; points: { day: string; value: number }[]; bottom: number; top: number };

function Trend({ title, points, bottom, top }: TrendProps) {
  if (!points.length) return null;
  const spots = points.map(
    ({ value }, n) => `${(100 * (n + 0.5)) / points.length} ${(100 * (top - value)) / (top - bottom)}`,
  );
  const [from, last] = [points[0].day, points[points.length - 1].day];
  const axes = { top, bottom, from, to: last === from ? "" : last };
  const label = `${title}: ${points.map(({ value }) => value).join(", ")}`;
  return (
    <div class="stack snug trend">
      <h3>{title}</h3>
      <LineChart paths={[`M${spots.join("L")}`]} label={label} {...axes}>
        <path class="series series-0 dots" d={spots.map((spot) => `M${spot}h0`).join("")} />
      </LineChart>
    </div>
  );
}

export function GamePanel(profile: Protocol.GameProfile) {
  const { played, solved, best, rating, streak, longest_streak, wins, losses, ties, ratings, dailies } = profile;
  const game = gameNamed(profile.game);
  const figures = [
    ["Played", played],
    ["Solved", solved],
    ["Wins", wins + losses + ties ? wins : null],
    ["Losses", wins + losses + ties ? losses : null],
    ["Ties", ties || null],
    ["Best", best && (best.score === game.goal ? raceTime(best.time_ms) : counted(best.score, "card"))],
    ["Rating", rating],
    ["Streak", longest_streak ? `${streak} (best ${longest_streak})` : null],
  ].filter(([, value]) => value !== null);
  const localDay = (at: string) => new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const rated = ratings.map(({ at, rating }) => ({ day: localDay(at), value: rating }));
  const scores = dailies.map(({ day, score }) => ({ day: dayName(day), value: score }));
  const hundreds = ratings.map(({ rating }) => Math.floor(rating / 100) * 100);
  const [bottom, top] = [Math.min(...hundreds), Math.max(...hundreds) + 100];
  return (
    <Panel title={game.title}>
      <dl class="figures">
        {figures.map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Trend title="Rating after each match" points={rated} bottom={bottom} top={top} />
      <Trend title="Cards in each daily" points={scores} bottom={0} top={game.goal} />
    </Panel>
  );
}
