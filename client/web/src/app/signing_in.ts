// Signs the page in with its saved token, and keeps up with who it is.

import { signal } from "@preact/signals";
import { tellOfLostMoves } from "../features/starting";
import { forStream, loadSite, nameThisDevice, recall, resendSavedMoves, SITE, session } from "../net";
import { messageOf, notify, reshow } from "../ui";

/** Whether the saved token has been tried, and the moves that an earlier page left have been answered. */
export const arrived = signal(false);

/** Somebody with a token is taken for a member until the server has said otherwise. */
export const isStranger = () => SITE.members_only && !session.player && (arrived.value || !recall("token"));

/** A server may come back from a restart with other settings, and only a player is told them unasked. */
async function checkSite() {
  if (session.player || (!arrived.value && !forStream)) return;
  await loadSite();
  if (forStream) await session.resume();
}

export async function signIn() {
  // What fails here is tried again on the next visit or the next socket.
  session.on("player", () => nameThisDevice(session).catch(() => {}));
  session.on("open", () => checkSite().catch(() => {}));
  session.on("signed_out", ({ message }) => {
    notify(message);
    reshow();
  });
  try {
    await session.resume();
    await resendSavedMoves(session, tellOfLostMoves);
  } catch (error) {
    notify(messageOf(error));
  }
  arrived.value = true;
}
