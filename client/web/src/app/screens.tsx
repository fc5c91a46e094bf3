// Which screen each address shows.

import type { ComponentType } from "preact";
import { AccountScreen } from "../features/account";
import { ClubScreen, JoinScreen, NewScheduleScreen, WayIn } from "../features/club";
import { DailyScreen } from "../features/daily";
import { HomeScreen, QuickScreen } from "../features/home";
import { LeadersScreen } from "../features/leaders";
import { LessonsScreen, ReviewScreen, RulesScreen } from "../features/learning";
import { ModerationScreen } from "../features/moderation";
import { ProfileScreen } from "../features/profile";
import { ReplayScreen } from "../features/replay";
import { CreateScreen, RoomScreen, WatchNowScreen } from "../features/room";
import { NewTournamentScreen, TournamentScreen, TournamentsScreen } from "../features/tournament";
import { DeskScreen, OverlayScreen, StreamButton } from "../features/watching";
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

  ["rules", { Show: RulesScreen, early: true }],
  ["lessons", { Show: LessonsScreen, early: true, fragile: true }],
  ["replay", { Show: ReplayScreen, fragile: true }],
  ["review", { Show: ReviewScreen, fragile: true }],
  ["analysis", { Show: ReviewScreen, fragile: true }],
  ["desk", { Show: DeskScreen }],
  ["overlay", { Show: OverlayScreen }],

  ["", { Show: HomeScreen, early: true }],
  ["quick", { Show: QuickScreen, fragile: true }],
  ["daily", { Show: DailyScreen, adjustable: true }],
  ["account", { Show: AccountScreen, fragile: true }],
  ["c", { Show: ClubScreen }],
  ["join", { Show: JoinScreen }],
  ["new-schedule", { Show: NewScheduleScreen }],
  ["moderation", { Show: ModerationScreen }],
]);
