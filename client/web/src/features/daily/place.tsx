// Where a finished daily stands on its day's board.

import { ask, type Day, now, session, useData } from "../../net";
import { CopyButton, capital, countdownText, counted, dayName, LinkButton, placing } from "../../ui";
import { BotMarks } from "./bot_marks";

type Props = { game: Game; day: string; player: string };

async function load({ game, day, player }: Props) {
  const own = player === session.me;
  const read = (board: "people" | "bots") =>
    ask("leaderboard", { game: game.name, day, board, around: player, limit: 1 });
  const people = await read("people");
  return { page: people.mine ? people : await read("bots"), dailies: own ? await session.dailies(day) : null };
}

function Rank({ game, page: { mine, total, board, day } }: { game: Game; page: Protocol.Leaderboard }) {
  if (!mine) return <p class="muted">This result is not on the day’s board.</p>;
  return (
    <>
      <p class="day-rank">
        <strong>{total > 1 ? `${capital(placing(mine))} of ${total.toLocaleString("en")}` : "The only result"}</strong>
        {` on the ${board === "bots" ? "bots’ " : ""}board for ${dayName(day)}, with ${counted(mine.points, "point")}.`}
      </p>
      {mine.flagged && <p class="waiting">{game.competition.flagged}</p>}
    </>
  );
}

const UntilMidnight = () => <>in {countdownText(Math.max(0, session.midnightAt - now()))}</>;

const Outlook = ({ dailies: { day, today }, status }: { dailies: Day; status: Protocol.DailyStatus }) => (
  <>
    <dl class="figures">
      <div>
        <dt>Streak</dt>
        <dd>{counted(status.streak, "day")}</dd>
      </div>
      <div>
        <dt>Next daily</dt>
        <dd>{day === today ? <UntilMidnight /> : <a href="#/daily">Open now</a>}</dd>
      </div>
    </dl>
    {status.sealed && <p class="note">Your review opens when the day is over and its last attempt has ended.</p>}
  </>
);

/** If the board cannot be had, the link to it is still shown, and that page says why. Give it the player as its `key`. */
export function DailyPlace(props: Props) {
  const { game, day } = props;
  const { value, error } = useData(["dailies"], () => load(props));
  if (!value && !error) return null; // Or the rank would push the buttons down as it arrived.
  const { page, dailies } = value ?? {};
  const status = dailies?.games.find((each) => each.game === game.name);
  const league = page?.mine && page.board === "bots" ? "&board=bots" : "";
  return (
    <div class="daily-place">
      {page && <Rank game={game} page={page} />}
      {dailies && status && <Outlook dailies={dailies} status={status} />}
      <div class="actions">
        <LinkButton href={`#/leaders/${game.name}?day=${day}${league}`} kind="primary">
          See the leaderboard
        </LinkButton>
        {status?.share && <CopyButton text={status.share}>Share your result</CopyButton>}
        {status?.race && !status.sealed && <LinkButton href={`#/review/${status.race}`}>Review</LinkButton>}
      </div>
      {status && <BotMarks {...status} />}
      {page?.mine && <p class="note">{game.competition.points}</p>}
    </div>
  );
}
