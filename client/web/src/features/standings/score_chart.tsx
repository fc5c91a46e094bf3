// Each player's score over the time of a race.

import { clock, LineChart, MOST_LINES } from "../../ui";

/** `length` and the cursor's place `at` are in milliseconds. */
type Props = { players: Named[]; curves: Curve[]; goal: number; length: number; at?: number };

export function ScoreChart({ players, curves, goal, length, at }: Props) {
  const x = (ms: number) => ((100 * ms) / Math.max(1, length)).toFixed(2);
  const y = (score: number) => 100 - (100 * score) / goal;
  const path = (curve: Curve) =>
    `M0 ${y(curve[0][1])}${curve.map(([ms, score]) => `H${x(ms)}V${y(score)}`).join("")}H100`;
  return (
    <LineChart
      players={players.slice(0, MOST_LINES)}
      paths={curves.slice(0, MOST_LINES).map(path)}
      label="Each player's cards over time"
      top={goal}
      from="0:00"
      to={clock(length / 1000)}
    >
      {at !== undefined && <line class="cursor" x1={x(at)} x2={x(at)} y1={0} y2={100} />}
    </LineChart>
  );
}
