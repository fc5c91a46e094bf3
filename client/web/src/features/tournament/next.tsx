// The top of a tournament's page until it finishes: what happens next and when, and what the viewer can do.

import { absolute, type Tournament } from "../../net";
import { Button, countdownText, LinkBox, LinkButton } from "../../ui";
import { enter, playDeal } from "./playing";
import { advice, canEnter, headline, inGame } from "./status";
import { isChallenge, type View } from "./wording";

type Props = { tournament: Tournament };
type Step = [label: string, action: () => unknown, kind: string];

function nextStep(tournament: Tournament): Step | null {
  const { view, dealt } = tournament;
  const deal = dealt && view.you?.playable[0];
  if (deal)
    return [view.deals.length > 1 ? `Play deal ${deal}` : "Play now", () => playDeal(tournament, deal), "primary"];
  if (!canEnter(view)) return null;
  if (view.you?.status) return ["Enter again", () => enter(tournament), "primary"];
  if (view.format === "anytime" && view.phase === "running" && dealt)
    return [
      `${isChallenge(view) ? "Accept" : "Enter"} and play`,
      () => enter(tournament, { andPlay: true }),
      "primary",
    ];
  // An official need not play, so their own controls stand out instead.
  return ["Enter", () => enter(tournament), view.you?.official ? "" : "primary"];
}

function Ways({ tournament }: Props) {
  const { view } = tournament;
  if (inGame(view))
    return (
      <LinkButton href={`#/r/${view.you?.seat?.room}`} kind="primary">
        Return to your game
      </LinkButton>
    );
  const [label, action, kind] = nextStep(tournament) ?? [];
  const heats = view.deals.flatMap(({ rooms }) => rooms);
  return (
    <>
      {action && (
        <Button action={action} kind={kind}>
          {label}
        </Button>
      )}
      {heats.map((room, n) => (
        <LinkButton href={`#/watch/${room}`}>{heats.length > 1 ? `Watch heat ${n + 1}` : "Watch the round"}</LinkButton>
      ))}
    </>
  );
}

const Status = ({ tournament }: Props) => (
  <div class="stack snug" role="status">
    <h2>{headline(tournament)}</h2>
    <p class="muted">{advice(tournament)}</p>
  </div>
);

function Countdown({ tournament: { view, startsIn, closesIn } }: Props) {
  const left = startsIn ?? closesIn;
  if (left === null || view.round_in_play || view.closed) return null;
  return (
    <p class="time-left" role="timer">
      <span class="muted">{startsIn === null ? "Closes in" : "Starts in"}</span>
      <strong>{countdownText(left)}</strong>
    </p>
  );
}

function Invitation({ view }: { view: View }) {
  const challenge = isChallenge(view);
  if (view.no_entry || (challenge && !view.mine && !view.you?.official)) return null;
  const guests = view.club ? "the club’s members" : "players";
  const note = challenge ? "Send this link to your friend. It shows no card." : `Invite ${guests} with this link.`;
  const kind = challenge && !view.you?.playable.length ? "primary" : "";
  return (
    <div class="invitation">
      <LinkBox url={absolute(`t/${view.tournament}`)} note={note} text={view.name} kind={kind} />
    </div>
  );
}

export const NextPanel = ({ tournament }: Props) => (
  <section class="billboard next" aria-label="What happens next">
    <div class="stack snug">
      <Status tournament={tournament} />
      <div class="actions">
        <Ways tournament={tournament} />
      </div>
    </div>
    <Countdown tournament={tournament} />
    <Invitation view={tournament.view} />
  </section>
);
