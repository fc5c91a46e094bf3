// Streaming a room or a tournament: the overlay, its link, and the caster's desk.

import { lazily } from "../../ui";

export * from "./stream_button";

export const DeskScreen = lazily(async () => (await import("./desk")).DeskScreen);
export const OverlayScreen = lazily(async () => (await import("./overlay")).OverlayScreen);
