// Challenging a friend: a private tournament for two, which each plays when they like.

import { ask, session } from "../../net";
import { GAMES } from "../../rules";
import { Field, type FormFields, formDialog, go, Select } from "../../ui";
import { NewNameField } from "../account";

const LENGTHS = Object.entries({ 1: "One deal", 3: "Three deals", 5: "Five deals" });

async function create({ name, game, deals }: FormFields) {
  await session.signIn({ name });
  const options = { game, format: "anytime", deals: Number(deals), seats: 2, private: true } as const;
  const tournament = await session.createTournament({ name: `${session.player?.name}’s challenge`, ...options });
  await ask("enter", { tournament });
  go(`/t/${tournament}`);
}

const Questions = ({ game }: { game: Game }) => (
  <>
    <p class="muted">You both get the same cards, and each play when you like within a week. The link shows no card.</p>
    {!session.player && <NewNameField />}
    <Field label="Game">
      <Select name="game" options={[...GAMES.values()].map(({ name, title }) => [name, title])} chosen={game.name} />
    </Field>
    <Field label="Length">
      <Select name="deals" options={LENGTHS} />
    </Field>
  </>
);

export async function challengeFriend(game: Game) {
  await session.resume().catch(() => {});
  formDialog({ title: "Challenge a friend", verb: "Create the challenge", action: create }, <Questions game={game} />);
}
