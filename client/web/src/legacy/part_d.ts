// The screens of this part that are not converted yet.

import { lazily } from "../ui";
import { legacyScreen } from "./adapter";
import { account as accountScreen } from "./screens/account.js";
import { club as clubScreen } from "./screens/club.js";
import { daily as dailyScreen } from "./screens/daily.js";
import { home as homeScreen } from "./screens/home.js";
import { join as joinScreen, wayIn as wayInScreen } from "./screens/join.js";
import { quick as quickScreen } from "./screens/quick.js";

export const home = legacyScreen(homeScreen);
export const quick = legacyScreen(quickScreen);
export const daily = legacyScreen(dailyScreen);
export const account = legacyScreen(accountScreen);
export const club = legacyScreen(clubScreen);
export const join = legacyScreen(joinScreen);
export const wayIn = legacyScreen(wayInScreen);
export const newSchedule = lazily(async () => legacyScreen((await import("./screens/new_schedule.js")).newSchedule));
export const moderation = lazily(async () => legacyScreen((await import("./screens/moderation.js")).moderation));
