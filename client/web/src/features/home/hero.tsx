// The head of the home page: the choice of a game, and the ways into it. None of it waits for the server.

import { recall, remember, SITE, session } from "../../net";
import { Fan } from "../../table";
import { Button, capital, go, LinkButton, Select } from "../../ui";
import { named } from "../account";
import { chosenGame, GamePicker } from "../games";
import { practise, readyToBegin } from "../starting";
import { challengeFriend } from "../tournament";

const STRENGTHS = (["easy", "medium", "hard"] as const).map((each) => [each, capital(each)] as const);

export async function raceBot(game: string, strength: Protocol.BotOfferEvent["strength"]) {
  if (!(await readyToBegin())) return;
  const room = await session.create({ game, bots: [strength], private: true });
  await room.ready();
  go(`/r/${room.code}`);
}

function cardsOf(game: Game) {
  const run = game.foundations ? ["AS", "2S", "3H", "QD", "KC"] : ["TC", "JD", "QS", "KH", "AC"];
  return game.step < 0 && game.wraps ? run.reverse() : run;
}

export function Hero() {
  const game = chosenGame();
  const [strength] = STRENGTHS.find(([each]) => each === recall("strength")) ?? STRENGTHS[0];
  const choose = (each: string) => remember("strength", each);
  return (
    <section class="hero">
      <div class="stack">
        <h1>{SITE.site_name ?? "Solitaire, as a race"}</h1>
        <p class="lead">Everybody gets the same cards. The better player wins.</p>
        <GamePicker />
        <div class="ways">
          <div class="joined">
            <Button action={() => raceBot(game.name, strength)} kind="primary">
              Race a bot
            </Button>
            <Select label="The bot’s strength" options={STRENGTHS} chosen={strength} choose={choose} />
          </div>
          <Button action={async () => (await named()) && go(`/quick/${game.name}`)}>Quick match</Button>
          <LinkButton href="#/new">Play a friend</LinkButton>
          <div class="later">
            <Button action={() => challengeFriend(game)}>Challenge a friend</Button>
            <span class="muted">They play the same cards later.</span>
          </div>
          <div class="later learning">
            <LinkButton href="#/lessons">Lessons</LinkButton>
            <Button action={() => practise(game.name)}>Practise with hints</Button>
            <span class="muted">Neither has a clock.</span>
          </div>
        </div>
      </div>
      <div class="show">
        <Fan cards={cardsOf(game)} />
      </div>
    </section>
  );
}
