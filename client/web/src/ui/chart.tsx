// A chart with a line for each player.

import "./chart.css";
import type { ComponentChildren } from "preact";
import { PlayerName } from "./names";

export const MOST_LINES = 6;

type Props = {
  /** The legend. */
  players?: Named[];
  /** Each line, as an SVG path in a square of 100 by 100. */
  paths: string[];
  label: string;
  top: number;
  bottom?: number;
  from: string;
  to: string;
  /** More to draw in that square. */
  children?: ComponentChildren;
  /** Text or other HTML to lay over it. */
  above?: ComponentChildren;
};

export const LineChart = ({ players = [], paths, label, top, bottom = 0, from, to, children, above }: Props) => (
  <figure class="chart">
    <div class="scale">
      <span>{top}</span>
      <span>{bottom}</span>
    </div>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={label}>
      {paths.map((d, n) => <path class={`series series-${n}`} d={d} />).reverse()}
      {children}
    </svg>
    {above}
    <figcaption>
      <span>{from}</span>
      <span class="keys">
        {players.map((player, n) => (
          <span class={`key series-${n}`}>
            <PlayerName player={player} />
          </span>
        ))}
      </span>
      <span>{to}</span>
    </figcaption>
  </figure>
);
