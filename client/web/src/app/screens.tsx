// Which screen each address shows.

import type { ComponentType } from "preact";
import { AccountScreen } from "../features/account";
import { ClubScreen, JoinScreen, NewScheduleScreen, WayIn } from "../features/club";
import { DailyScreen } from "../features/daily";
import { HomeScreen, QuickScreen } from "../features/home";
import { LeadersScreen } from "../features/leaders";
import { ModerationScreen } from "../features/moderation";
import { ProfileScreen } from "../features/profile";
import { CreateScreen, RoomScreen, WatchNowScreen } from "../features/room";
import { NewTournamentScreen, TournamentScreen, TournamentsScreen } from "../features/tournament";
import { Legacy } from "../legacy/adapter";
import * as c from "../legacy/part_c";
import { streamButton } from "../legacy/scenes/streaming.js";
import type { Route } from "../ui";

type Screen = {
  Show: ComponentType<Route>;
  /** It shows before the server has answered, and so offline too. */
  early?: boolean;
  /** Its controls change the address, so it follows `route` and does not start again. */
  adjustable?: boolean;
  /** It holds a search, a position or a secret that is shown only once, which a reload would lose. */
  fragile?: boolean;
};

const StreamButton = ({ code, kind }: { code: string; kind?: string }) => (
  <Legacy build={() => streamButton(code, kind)} />
);

export const WAY_IN: Screen = { Show: WayIn, early: true };

/** By the first part of `#/first/second`. */
export const SCREENS = new Map<string, Screen>([
  ["leaders", { Show: LeadersScreen, adjustable: true }],
  ["player", { Show: ProfileScreen }],

  ["new", { Show: CreateScreen }],
  ["r", { Show: RoomScreen }],
  ["watch", { Show: RoomScreen }],
  ["live", { Show: WatchNowScreen }],

  ["tournaments", { Show: TournamentsScreen }],
  ["new-tournament", { Show: NewTournamentScreen }],
  ["t", { Show: ({ code }) => <TournamentScreen code={code} Stream={StreamButton} /> }],

  ["rules", { Show: c.rules, early: true }],
  ["lessons", { Show: c.lessons, early: true, fragile: true }],
  ["replay", { Show: c.replay, fragile: true }],
  ["review", { Show: c.review, fragile: true }],
  ["analysis", { Show: c.review, fragile: true }],
  ["desk", { Show: c.desk }],
  ["overlay", { Show: c.overlay }],

  ["", { Show: HomeScreen, early: true }],
  ["quick", { Show: QuickScreen, fragile: true }],
  ["daily", { Show: DailyScreen, adjustable: true }],
  ["account", { Show: AccountScreen, fragile: true }],
  ["c", { Show: ClubScreen }],
  ["join", { Show: JoinScreen }],
  ["new-schedule", { Show: NewScheduleScreen }],
  ["moderation", { Show: ModerationScreen }],
]);
