// Standings as live bars.

import "./standings.css";
import { ending } from "../../rules";
import { classes, nameOf, PlayerName } from "../../ui";

type Props = {
  game: Game;
  /** Best first. */
  rows: Standing[];
  /** How many rows to show. The player's own is always one. */
  most: number;
  me?: string;
  /** A player who is alone has no rank. */
  ranked?: boolean;
};

export function Bars({ game: { goal }, rows, most, me, ranked = rows.length > 1 }: Props) {
  const shown = rows.slice(0, most);
  const mine = rows.find((row) => row.player === me);
  if (mine && !shown.includes(mine)) shown[shown.length - 1] = mine;
  function bar(row: Standing) {
    const state = row.away ? "away" : row.status;
    const ended = ending({ ...row, status: state });
    const score = [ended !== "playing" && ended, !row.unplayed && String(row.score)].filter(Boolean).join(" · ");
    return (
      <li key={row.player} class={classes("bar", row === mine && "mine", row.ghost && "ghost", state)}>
        <span class="rank">{ranked ? row.rank : null}</span>
        <span class="name">
          <PlayerName player={row} you={row === mine} />
        </span>
        <span class="score">{score}</span>
        <span class="track" role="progressbar" aria-label={nameOf(row)} aria-valuenow={row.score} aria-valuemax={goal}>
          <span class="fill" style={{ width: `${(100 * row.score) / goal}%` }} />
        </span>
      </li>
    );
  }
  return (
    <ol class="bars" aria-label="Standings">
      {shown.map(bar)}
    </ol>
  );
}
