// The screens of this part that are not converted yet.

import { lazily } from "../ui";
import { legacyScreen } from "./adapter";
import { account as accountScreen } from "./screens/account.js";
import { club as clubScreen } from "./screens/club.js";
import { join as joinScreen, wayIn as wayInScreen } from "./screens/join.js";

export const account = legacyScreen(accountScreen);
export const club = legacyScreen(clubScreen);
export const join = legacyScreen(joinScreen);
export const wayIn = legacyScreen(wayInScreen);
export const newSchedule = lazily(async () => legacyScreen((await import("./screens/new_schedule.js")).newSchedule));
export const moderation = lazily(async () => legacyScreen((await import("./screens/moderation.js")).moderation));
