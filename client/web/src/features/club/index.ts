// Clubs: joining one, its page, and its weekly events. Also the way into a members-only server.

import "./club.css";
import { lazily } from "../../ui";

export { JoinScreen, WayIn } from "./join";
export { ClubOffer, OwnClubs, useClubs } from "./list";

export const ClubScreen = lazily(async () => (await import("./screen")).ClubPage);
export const NewScheduleScreen = lazily(async () => (await import("./new_schedule")).NewSchedule);
