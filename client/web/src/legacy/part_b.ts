// The screens of this part that are not converted yet.

import { lazily } from "../ui";
import { legacyScreen } from "./adapter";
import { tournament as tournamentScreen } from "./screens/tournament.js";
import { tournaments as tournamentsScreen } from "./screens/tournaments.js";

export const tournaments = legacyScreen(tournamentsScreen);
export const tournament = legacyScreen(tournamentScreen);
export const newTournament = lazily(async () =>
  legacyScreen((await import("./screens/new_tournament.js")).newTournament),
);
