// What the forms that make or edit a tournament share.

import { capital, Field, SpanSelect, TextBox } from "../../ui";
import type { View } from "./wording";

export type Timing = Pick<View, "format" | "open_s" | "break_s">;

export const LEVELS = ["easy", "medium", "hard"] as const;
export const LEVEL_OPTIONS = LEVELS.map((level) => [level, capital(level)] as const);
export const DAY = 86_400;
const BREAKS = [0, 15, 30, 60, 120, 300, 600, 1800, 3600];
const OPEN_SPANS = [3600, 10_800, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY, 31 * DAY];
const MAX_TITLE_LENGTH = 60;

/** It follows `value` until somebody types in it. */
export const TitleField = ({ value }: { value: string }) => (
  <Field label="Name">
    <TextBox name="name" defaultValue={value} maxLength={MAX_TITLE_LENGTH} />
  </Field>
);

export const breakField = ({ format, break_s }: Timing) =>
  format !== "anytime" && (
    <Field label="Break between rounds">
      <SpanSelect name="break_s" usual={BREAKS} chosen={break_s} />
    </Field>
  );

export const openField = ({ format, open_s }: Timing) =>
  format !== "knockout" && (
    <Field label={format === "anytime" ? "Open for" : "Time to catch up"}>
      <SpanSelect name="open_s" usual={format === "anytime" ? OPEN_SPANS : [0, ...OPEN_SPANS]} chosen={open_s} />
    </Field>
  );
