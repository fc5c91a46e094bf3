// One player's score after each of their moves, with a review's moments numbered on it.

import { useMemo } from "preact/hooks";
import { gameNamed, Position } from "../../rules";
import { LineChart } from "../../ui";

/** `made` counts the moves before the board that is shown, if that board is from this game. */
type Props = { record: Protocol.Record; seat: Protocol.RecordedSeat; moments: Protocol.Moment[]; made: number | null };

export function MomentsChart({ record, seat, moments, made }: Props) {
  const game = gameNamed(record.game);
  const x = (moves: number) => ((100 * moves) / Math.max(1, seat.moves.length)).toFixed(2);
  const path = useMemo(() => {
    const position = new Position(game, record.cards);
    const y = () => 100 - (100 * position.board.progress) / game.goal;
    let drawn = `M0 ${y()}`;
    for (const [n, [, move]] of seat.moves.entries()) {
      position.play(move);
      drawn += `H${x(n + 1)}V${y()}`;
    }
    return drawn;
  }, [seat]);
  // Each number has a height of its own, so that moments close together can all be read.
  const flags = moments.map(({ move_number }, n) => (
    <div class="flag" style={{ left: `${x(move_number - 1)}%`, paddingTop: `${n * 20 + 2}px` }}>
      <span>{n + 1}</span>
    </div>
  ));
  return (
    <LineChart
      players={[seat]}
      paths={[path]}
      label="Cards after each move"
      top={game.goal}
      from="Start"
      to={`Move ${seat.moves.length}`}
      above={
        <div class="flags" aria-hidden>
          {flags}
        </div>
      }
    >
      {made !== null && <line class="cursor" x1={x(made)} x2={x(made)} y1={0} y2={100} />}
    </LineChart>
  );
}
