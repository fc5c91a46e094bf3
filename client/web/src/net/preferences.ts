// How this browser likes to play.

import { recall, remember } from "./storage";

const USUAL = { oneTap: true, autoHome: true, fourColours: false, sounds: true };

export type Preference = keyof typeof USUAL;

export const preferred = (choice: Preference) => (recall(choice) ?? String(USUAL[choice])) === "true";

export const prefer = (choice: Preference, wanted: boolean) => remember(choice, String(wanted));
