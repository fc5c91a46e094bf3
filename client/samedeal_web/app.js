// The page's entry: it signs in, and shows the screen that the address names.

import { Session } from "./net/session.js";
import { linkButton, messageOf, notify } from "./parts/controls.js";
import { fill, h, setText } from "./parts/dom.js";
import { ScreenContext } from "./parts/screen_context.js";
import { loadGames } from "./rules/games.js";
import { account } from "./screens/account.js";
import { analysis } from "./screens/analysis.js";
import { create } from "./screens/create.js";
import { daily } from "./screens/daily.js";
import { home } from "./screens/home.js";
import { leaders } from "./screens/leaders.js";
import { overlay } from "./screens/overlay.js";
import { profile } from "./screens/profile.js";
import { quick } from "./screens/quick.js";
import { replay } from "./screens/replay.js";
import { room } from "./screens/room.js";
import { rules } from "./screens/rules.js";
import { applyPreferences } from "./table/preferences.js";

/** @import {Child} from "./parts/dom.js" */

/** By the first part of `#/first/second`. @type {Map<string, (context: ScreenContext) => Child | Promise<Child>>} */
const SCREENS = new Map(
  Object.entries({
    "": home,
    new: create,
    r: room,
    watch: room,
    overlay,
    quick,
    daily,
    leaders,
    player: profile,
    account,
    replay,
    analysis,
    rules,
  }),
);
// A restart of the server is over sooner than this, and is not worth a banner.
const OFFLINE_GRACE_MS = 1200;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const session = new Session();
let leaving = new AbortController();
let offlineTimer = 0;

/** @param {string} message */
const trouble = (message) =>
  h(
    "div",
    "page narrow centred",
    h("h1", "", "That did not work"),
    h("p", "muted", message),
    linkButton("Back to the lobby", "#/", "primary"),
  );

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const context = new ScreenContext(session, leaving.signal);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.dataset.screen = context.name;
  context.title("");
  /** @type {Child} */
  let content;
  try {
    content = await (SCREENS.get(context.name) ?? (() => trouble("There is no such page.")))(context);
  } catch (error) {
    content = trouble(messageOf(error));
  }
  if (context.signal.aborted) return;
  byId("screen").focus({ preventScroll: true });
  fill(byId("screen"), content);
  scrollTo(0, 0);
  for (const link of byId("top").querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${context.name}` ? "page" : null;
  }
}

function showStatus() {
  setText(byId("account"), session.player?.name ?? "Sign in");
  if (session.link.connected) {
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    setText(byId("offline"), "");
  } else {
    offlineTimer ||= setTimeout(() => setText(byId("offline"), "Reconnecting…"), OFFLINE_GRACE_MS);
  }
}

applyPreferences();
session.addEventListener("change", showStatus);
session.addEventListener("signed_out", (event) => {
  notify(/** @type {CustomEvent} */ (event).detail.message);
  show();
});
try {
  await loadGames(); // Signing in brings rooms, which need their games.
  await session.resume().catch((error) => notify(messageOf(error)));
  addEventListener("hashchange", show);
  await show();
} catch (error) {
  fill(byId("screen"), h("p", "page centred", `${messageOf(error)}. Reload the page to try again.`));
}
