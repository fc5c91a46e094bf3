// The session that every screen shares. Only the preview of an overlay has another.

import { Session } from "./session";

export const addressNamesOverlay = () => /^#\/?overlay\b/.test(location.hash);

/** Whether the page was opened as a stream's overlay. */
export const forStream = addressNamesOverlay();

export const session = new Session({ forStream });

/** Send a request on the page's connection, now or on reconnecting. Rejects with Refused. */
export const ask = session.link.ask.bind(session.link);
