// One entrant's row of a tournament's table, and an official's ruling on them.

import { PAGE_ROWS, type Tournament } from "../../net";
import {
  capital,
  classes,
  clock,
  control,
  counted,
  type FormFields,
  formDialog,
  infoDialog,
  nameOf,
  PlayerLink,
  ReasonField,
  raceTime,
} from "../../ui";
import { playDeal } from "./playing";
import { isChallenge, joined, pointsInWords, pointsText, resultInWords, type View } from "./wording";

type Row = Protocol.Entrant;
type Deal = Protocol.TournamentDeal;

/** Between two friends, the cards and the time say more than a point does. */
export const hasDealPoints = (view: View) => view.format !== "knockout" && !isChallenge(view);

/** The request that could change this entrant's standing. */
export const rulingOn = (row: Row) => (row.status === "disqualified" ? "reinstate" : "disqualify");

function rule(tournament: Tournament, row: Row) {
  const type = rulingOn(row);
  async function action({ reason }: FormFields) {
    const reply = await tournament.ask(type, { player: row.player, reason: reason.trim() || null });
    if ("note" in reply && reply.note) infoDialog(`${nameOf(row)} is reinstated`, <p>{reply.note}.</p>, "Done");
  }
  const [effect, kind] = type === "reinstate" ? ["count again", "primary"] : ["stop counting", "danger"];
  formDialog({ title: `${capital(type)} ${nameOf(row)}?`, verb: capital(type), kind, action }, [
    <p class="muted">
      Their results {effect}, and the table is worked out afresh. Everybody can read the reason in the log.
    </p>,
    <ReasonField label="Reason, if you give one" />,
  ]);
}

/** The button at the end of a person's row. */
export const manage = (person: { name: string }, action: () => unknown) =>
  control("⋯", action, "quiet small", { "aria-label": `Manage ${nameOf(person)}` });

/** Whether nobody did better on a deal. Only a table that is all on one page can tell. */
function isBest({ rows, total }: View, { points }: Protocol.DealResult, number: number) {
  if (total > Math.min(rows.length, PAGE_ROWS) || points === 0) return false;
  return rows.every((row) => !row.rank || (row.results[number - 1]?.points ?? 0) <= points);
}

function outcome(view: View, row: Row, { number, sealed }: Deal, result: Protocol.DealResult) {
  const { race, score, time_ms, points, flagged } = result;
  const scored = hasDealPoints(view) && row.rank !== null && !(view.blind && sealed);
  const figure = joined([scored ? pointsText(points) : counted(score, "card"), flagged && "⚑"]);
  const detail = scored ? `${score} in ${clock(time_ms / 1000)}` : raceTime(time_ms);
  const title = joined([scored && pointsInWords(points), resultInWords(result), flagged && "flagged"], ", ");
  const look = { class: classes("outcome", row.rank !== null && isBest(view, result, number) && "best"), title };
  const figures = [<strong>{figure}</strong>, " ", <small>{detail}</small>];
  if (sealed) return <span {...look}>{figures}</span>;
  const label = `${figure} ${detail}. Replay deal ${number} of ${nameOf(row)}: ${title}`;
  return (
    <a {...look} href={`#/replay/${race}`} aria-label={label}>
      {figures}
    </a>
  );
}

function dealCell(tournament: Tournament, row: Row, deal: Deal) {
  const [{ view, dealt }, { number }] = [tournament, deal];
  const [result, you] = [row.results[number - 1], row.player === view.mine?.player ? view.you : null];
  if (result) return outcome(view, row, deal, result);
  if (row.playing === number) {
    const href = you?.seat ? `#/r/${you.seat.room}` : row.room && `#/watch/${row.room}`;
    const label = `Live: ${you ? "Go to your room" : `Watch ${nameOf(row)}`}`;
    if (!href) return <span class="live">Live</span>;
    return (
      <a class="live" href={href} aria-label={label}>
        Live
      </a>
    );
  }
  if (!dealt || !you?.playable.includes(number)) return <span class="muted">–</span>;
  return control("Play", () => playDeal(tournament, number), "small", { "aria-label": `Play deal ${number}` });
}

type Props = { tournament: Tournament; row: Row; kind?: string; deals: Deal[]; points: boolean; rulings: boolean };

export const EntrantRow = ({ tournament, row, kind, deals, points, rulings }: Props) => (
  <tr class={classes(kind, row.status)}>
    <th scope="row">
      <div class="entrant">
        <span class="rank">{row.rank ?? "–"}</span>
        <div>
          <PlayerLink row={row} />
          {row.status !== "entered" && <span class="tag">{row.status}</span>}
        </div>
      </div>
    </th>
    {points && <td class="total">{row.rank ? pointsText(row.points) : "–"}</td>}
    {deals.map((deal) => (
      <td class="deal">{dealCell(tournament, row, deal)}</td>
    ))}
    {rulings && <td class="ruling">{tournament.can(rulingOn(row)) && manage(row, () => rule(tournament, row))}</td>}
  </tr>
);
