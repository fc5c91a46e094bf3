// The screens of this part that are not converted yet.

import { lazily } from "../ui";
import { legacyScreen } from "./adapter";
import { lessons as lessonsScreen } from "./screens/lessons.js";
import { replay as replayScreen } from "./screens/replay.js";
import { review as reviewScreen } from "./screens/review.js";
import { rules as rulesScreen } from "./screens/rules.js";

export const rules = legacyScreen(rulesScreen);
export const lessons = legacyScreen(lessonsScreen);
export const replay = legacyScreen(replayScreen);
export const review = legacyScreen(reviewScreen);
export const desk = lazily(async () => legacyScreen((await import("./screens/desk.js")).desk));
export const overlay = lazily(async () => legacyScreen((await import("./screens/overlay.js")).overlay));
