// The top of a finished tournament's page: who won, and a result to pass on.

import { absolute } from "../../net";
import { gameNamed } from "../../rules";
import { CopyButton, control, counted, localTime, nameOf, ordinal, PlayerName, placing, ShareButton } from "../../ui";
import { challengeFriend } from "./challenge";
import { isChallenge, joined, pointsInWords, type View } from "./wording";

const MEDALS = ["🥇", "🥈", "🥉"];
const MOST_ON_A_STEP = 3;
const MOST_SHARED = 5;

/** The best-placed, and then the viewer if they are further down. */
export function leadersAndMe({ rows, mine }: View, most: number) {
  const leaders = rows.filter(({ rank }) => rank).slice(0, most);
  return mine?.rank && !leaders.some(({ player }) => player === mine.player) ? [...leaders, mine] : leaders;
}

export function finalHeadline({ rows, mine, called_off }: View) {
  if (called_off) return "It was called off";
  const [best, second] = rows.filter(({ rank }) => rank);
  if (!best) return "It ended without a result";
  if (!second) return `Only ${best.player === mine?.player ? "you" : nameOf(best)} played`;
  if (best.tied) return "A tie for first place";
  return best.player === mine?.player ? "You win" : `${nameOf(best)} wins`;
}

function details({ rows: [best, second], format, mine, finished_at, called_off }: View) {
  const split = format !== "knockout" && second?.rank === 2 && best.points === second.points;
  return joined([
    mine?.status === "disqualified" && "You were disqualified.",
    mine?.rank && (mine.rank > 1 || mine.tied) && `You came ${placing({ rank: mine.rank, tied: mine.tied })}.`,
    split && `Level on points, it was decided by ${best.score === second.score ? "time" : "cards"}.`,
    finished_at && `${called_off ? "Called off" : "Finished"} ${localTime(finished_at)}.`,
  ]);
}

/** The result as text to paste into a chat. */
function resultToShare(view: View) {
  const lines = leadersAndMe(view, MOST_SHARED).map((row) => {
    const place = MEDALS[Number(row.rank) - 1] ?? placing({ rank: Number(row.rank), tied: row.tied });
    const points = view.format !== "knockout" && `· ${pointsInWords(row.points)}`;
    return joined([place, nameOf(row), row.bot && "(bot)", points]);
  });
  const heading = `${view.name} · ${gameNamed(view.game).title} · ${counted(view.total, "player")}`;
  return [heading, ...lines, absolute(`t/${view.tournament}`)].join("\n");
}

function step(view: View, rank: number) {
  const rows = view.rows.filter((row) => row.rank === rank);
  if (!rows.length) return null;
  return (
    <li class={`step step-${rank}`}>
      {rows.slice(0, MOST_ON_A_STEP).map((row) => (
        <PlayerName player={row} />
      ))}
      {rows.length > MOST_ON_A_STEP && <span class="muted">and others</span>}
      <div class="block">
        {rows[0].tied && "Joint "}
        <strong>{ordinal(rank)}</strong>
        {view.format !== "knockout" && pointsInWords(rows[0].points)}
      </div>
    </li>
  );
}

export function Podium({ view }: { view: View }) {
  const [ranked, text] = [view.rows.some(({ rank }) => rank), resultToShare(view)];
  return (
    <section class="billboard final" aria-label="Result">
      <div class="stack snug">
        <div role="status">
          <h2>{finalHeadline(view)}</h2>
        </div>
        <p class="muted">{details(view)}</p>
        <div class="actions">
          {ranked && (
            <CopyButton text={text} kind="primary">
              Copy the result
            </CopyButton>
          )}
          {ranked && <ShareButton text={text} />}
          {isChallenge(view) && view.mine && control("Challenge again", () => challengeFriend(gameNamed(view.game)))}
        </div>
      </div>
      {ranked && (
        <ol class="podium" aria-label="Podium">
          {[1, 2, 3].map((rank) => step(view, rank))}
        </ol>
      )}
    </section>
  );
}
