// Opening a room.

import { useState } from "preact/hooks";
import { session } from "../../net";
import { Field, Form, type FormFields, go, NumberBox, Select, Submit, TextBox, Tick, useTitle } from "../../ui";
import { chosenGame, GamePicker } from "../games";
import { readyToBegin } from "../starting";

const DEALS = [
  ["winnable", "Winnable"],
  ["easy", "Winnable, easy"],
  ["medium", "Winnable, medium"],
  ["hard", "Winnable, hard"],
  ["shuffled", "A plain shuffle"],
  ["seed", "The shuffle of a seed"],
] as const;

export function CreateScreen() {
  useTitle("New room");
  const [deal, setDeal] = useState<(typeof DEALS)[number][0]>("winnable");
  function dealOf({ seed }: FormFields) {
    if (deal === "seed") return { seed: seed.trim() };
    return deal === "shuffled" || deal === "winnable" ? { deal } : { grade: deal };
  }
  async function open(fields: FormFields) {
    if (!(await readyToBegin())) return;
    const room = await session.create({
      game: chosenGame().name,
      seats: Number(fields.seats),
      limit_s: Number(fields.minutes) * 60,
      sit: "sit" in fields,
      undo: "undo" in fields,
      private: !("listed" in fields),
      boards: "live" in fields ? "live" : "safe",
      ...dealOf(fields),
    });
    go(`/r/${room.code}`, { replace: true });
  }
  return (
    <div class="page narrow">
      <h1>New room</h1>
      <Form kind="panel stack" action={open}>
        <GamePicker />
        <div class="pair">
          <Field label="Seats">
            <NumberBox name="seats" defaultValue={2} min={1} max={100} />
          </Field>
          <Field label="Time limit, minutes">
            <NumberBox name="minutes" defaultValue={15} min={1} max={1440} />
          </Field>
        </div>
        <Field label="Deal">
          <Select options={DEALS} chosen={deal} choose={setDeal} />
        </Field>
        <Field label="Seed" hidden={deal !== "seed"}>
          <TextBox name="seed" disabled={deal !== "seed"} />
        </Field>
        <Tick name="sit" defaultChecked>
          Take a seat myself (a host need not play)
        </Tick>
        <Tick name="undo" defaultChecked>
          Allow undo
        </Tick>
        <Tick name="listed" defaultChecked>
          List the room in the lobby
        </Tick>
        <Tick name="live">Show spectators every card at once (for shows and lessons)</Tick>
        <Submit>Create the room</Submit>
      </Form>
    </div>
  );
}
