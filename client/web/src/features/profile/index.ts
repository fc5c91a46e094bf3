// A player's bests, ratings, streaks, rivals and past races.

export { ProfileScreen } from "./screen";
