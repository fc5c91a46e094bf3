// One game's daily: how the player stands in it, and what they can do about it.

import { type Day, session } from "../../net";
import { gameNamed } from "../../rules";
import { Button, CopyButton, confirmed, counted, dayName, go, placing, raceTime } from "../../ui";
import { Explanations } from "../games";
import { practise, readyToBegin } from "../starting";

type Props = { dailies: Day; status: Protocol.DailyStatus };

const enter = async (game: string, day: string) => go(`/r/${(await session.daily(game, day)).code}`);

const small = (label: string, action: () => unknown, kind = "primary") => (
  <Button action={action} kind={`${kind} small`}>
    {label}
  </Button>
);

function Action({ dailies: { day, today, limit_s }, status: { game, attempt, sealed, dealt, share } }: Props) {
  async function play() {
    if (!(await readyToBegin())) return;
    const warning = `You get one attempt. Its ${limit_s / 60} minutes start when the cards appear, and run on if you leave.`;
    if (await confirmed(`Today’s ${gameNamed(game).title}`, warning, "Start", "primary")) await enter(game, day);
  }
  if (attempt === "playing") return small("Resume", () => enter(game, day));
  if (day !== today) return dealt && !sealed && small("Practise", () => practise(game, { day }), "");
  if (attempt === "none") return small("Play", play);
  return share ? (
    <CopyButton text={share} kind="small">
      Share
    </CopyButton>
  ) : null;
}

function standing({ game, mine, total, attempt, dealt }: Protocol.DailyStatus) {
  if (!dealt) return "There was no deal on this day";
  if (attempt === "playing") return "Your attempt is running";
  if (!mine) return attempt === "ended" ? "Your result is not on the board" : counted(total, "result");
  const result =
    mine.status === "won" ? `Won in ${raceTime(mine.time_ms ?? 0)}` : `${mine.score} of ${gameNamed(game).goal}`;
  if (mine.flagged) return `${result} · flagged, ${placing(mine)} among the bots`;
  return `${result} · ${placing(mine)} ${mine.bot ? "among the bots" : `of ${total}`}`;
}

export function DailyCard({ dailies, status }: Props) {
  const { game, streak, sealed, running_day } = status;
  const facts = [
    standing(status),
    streak > 1 && `${streak}-day streak`,
    sealed && dailies.day !== dailies.today && "sealed until the last attempt ends",
  ];
  return (
    <>
      <div class="line">
        <div>
          <a href={`#/leaders/${game}?day=${dailies.day}`} class="plain">
            <strong>{gameNamed(game).title}</strong>
          </a>
          <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
        </div>
        <Action dailies={dailies} status={status} />
      </div>
      {running_day && running_day !== dailies.day && (
        <div class="line">
          <div class="waiting">Your attempt of {dayName(running_day)} is still running</div>
          {small("Resume", () => enter(game, running_day))}
        </div>
      )}
    </>
  );
}

/** The rules behind whatever these cards show. */
export const CardNotes = ({ games }: Day) => (
  <Explanations
    topics={[games.some(({ streak }) => streak > 1) && "streaks", games.some(({ mine }) => mine?.flagged) && "flagged"]}
  />
);
