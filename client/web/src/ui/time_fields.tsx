// Form fields for a moment and for a span of time.

import { useState } from "preact/hooks";
import { Field, Select } from "./forms";
import { countdownText, fieldValueOf, momentInFull, spanInWords } from "./times";

function saidBack(value: string) {
  const moment = new Date(value);
  const ms = moment.getTime() - Date.now();
  const distance =
    ms < 0 ? "which has passed" : `in ${ms < 3_600_000 ? `${Math.ceil(ms / 60_000)} min` : countdownText(ms)}`;
  return `${momentInFull(moment)}, ${distance}. Everybody is shown their own time.`;
}

/** A date and time in the viewer's own zone, which is said back in full as it is typed. */
export function MomentField({ label, name, moment }: { label: string; name: string; moment: Date | null }) {
  const given = moment ? fieldValueOf(moment) : "";
  const [value = given, setValue] = useState<string>();
  return (
    <div class="field">
      <Field label={label}>
        <input
          type="datetime-local"
          name={name}
          defaultValue={given}
          onInput={(event) => setValue(event.currentTarget.value)}
        />
      </Field>
      <small class="note" aria-live="polite">
        {value && saidBack(value)}
      </small>
    </div>
  );
}

/** What was typed in a `MomentField`, as the server takes it. Throws if it has passed. */
export function futureMoment(value: string) {
  const moment = new Date(value);
  if (Number.isNaN(moment.getTime())) throw new Error("Give the start a date and a time");
  // The field has no seconds, so the present minute still counts.
  if (moment.getTime() < Date.now() - 60_000) throw new Error(`${momentInFull(moment)} has passed`);
  return moment.toISOString();
}

/** `none` is the label of 0. */
type SpanProps = { name: string; usual: number[]; chosen: number; none?: string };

/** A choice of spans, in seconds. The chosen one is offered even if it is not among the usual ones. */
export function SpanSelect({ name, usual, chosen, none = "None" }: SpanProps) {
  const spans = [...new Set([...usual, chosen])].sort((a, b) => a - b);
  const options = spans.map((seconds) => [String(seconds), seconds ? spanInWords(seconds) : none] as const);
  return <Select name={name} options={options} chosen={String(chosen)} />;
}
