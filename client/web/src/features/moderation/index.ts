// For moderators: reports, flagged results and the log.

import "./moderation.css";
import { lazily } from "../../ui";

export const ModerationScreen = lazily(async () => (await import("./screen")).Moderation);
