export { PRIVATE_LINK_WARNING, verdict } from "../../features/standings";
export { PHASES, roomOptions } from "../../features/starting";
export { ending, noResult, spokenMove } from "../../rules";
export { capital, clock, counted, dayName, localTime, nameOf, ordinal, raceTime, signed } from "../../ui";
