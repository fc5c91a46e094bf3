// The page's entry: it signs in, and shows the screen that the address names.

import "./styles/page.css";
import "./styles/controls.css";
import "./styles/cards.css";
import "./styles/race.css";
import "./styles/room.css";
import "./styles/tournament.css";
import "./styles/club.css";
import "./styles/teaching.css";
import "./styles/chat.css";
import "./styles/casting.css";
import { noteArrival } from "./net/lesson_progress.js";
import { resendSavedMoves } from "./net/saved_moves.js";
import { Session } from "./net/session.js";
import { leaveLoginOutOfAddress, loadSite, SITE, siteName } from "./net/site.js";
import { linkButton, messageOf, notify } from "./parts/controls.js";
import { nameThisDevice } from "./parts/device_name.js";
import { fill, h, setText } from "./parts/dom.js";
import { tidyAddress } from "./parts/navigation.js";
import { drawRaceCall } from "./parts/one_race.js";
import { RoundCalls } from "./parts/round_calls.js";
import { ScreenContext } from "./parts/screen_context.js";
import { arrive, cameBack, depart } from "./parts/scrolling.js";
import { reloadAfterUpgrades } from "./parts/upgrade.js";
import { loadGames } from "./rules/games.js";
import { tellOfLostMoves } from "./scenes/playing.js";
import { raceAlerts } from "./scenes/race_alerts.js";
import { account } from "./screens/account.js";
import { club } from "./screens/club.js";
import { create } from "./screens/create.js";
import { daily } from "./screens/daily.js";
import { desk } from "./screens/desk.js";
import { home } from "./screens/home.js";
import { join, wayIn } from "./screens/join.js";
import { leaders } from "./screens/leaders.js";
import { lessons } from "./screens/lessons.js";
import { moderation } from "./screens/moderation.js";
import { newSchedule } from "./screens/new_schedule.js";
import { newTournament } from "./screens/new_tournament.js";
import { overlay } from "./screens/overlay.js";
import { profile } from "./screens/profile.js";
import { quick } from "./screens/quick.js";
import { replay } from "./screens/replay.js";
import { review } from "./screens/review.js";
import { room } from "./screens/room.js";
import { rules } from "./screens/rules.js";
import { tournament } from "./screens/tournament.js";
import { tournaments } from "./screens/tournaments.js";
import { watchNow } from "./screens/watch_now.js";
import { applyPreferences } from "./table/preferences.js";

/** @import {Child} from "./parts/dom.js" */

/** By the first part of `#/first/second`. @type {Map<string, (context: ScreenContext) => Child | Promise<Child>>} */
const SCREENS = new Map(
  Object.entries({
    "": home,
    new: create,
    r: room,
    watch: room,
    live: watchNow,
    desk,
    overlay,
    quick,
    daily,
    tournaments,
    "new-tournament": newTournament,
    t: tournament,
    c: club,
    join,
    "new-schedule": newSchedule,
    moderation,
    leaders,
    player: profile,
    account,
    replay,
    review,
    analysis: review,
    lessons,
    rules,
  }),
);
// The controls of these screens change only the address, to show another day or page.
const ADJUSTABLE = ["daily", "leaders"];
// A restart of the server is over sooner than this, and is not worth a banner.
const OFFLINE_GRACE_MS = 1200;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const namesOverlay = () => /^#\/?overlay\b/.test(location.hash);
tidyAddress();
const forStream = namesOverlay();
const session = new Session({ forStream });
const roundCalls = new RoundCalls(session);
const alertOfRaces = raceAlerts(session);
let leaving = new AbortController();
/** @type {ScreenContext | null} */
let shown = null;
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

const shutOut = () => SITE.members_only && !session.player;

async function show() {
  // An overlay has a session that does not sign in, so the way there or back is a new page.
  if (namesOverlay() !== forStream) return location.reload();
  depart();
  leaving.abort();
  leaving = new AbortController();
  const context = new ScreenContext(session, leaving.signal);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const screen = shutOut() ? wayIn : SCREENS.get(context.name);
  document.body.dataset.screen = screen === wayIn ? "way-in" : context.name;
  context.title("");
  /** @type {Child} */
  let content;
  try {
    content = await (screen ?? (() => trouble("There is no such page.")))(context);
  } catch (error) {
    content = trouble(messageOf(error));
  }
  if (context.signal.aborted) return;
  // On another page or day of the same screen, the player goes on using the control that led there.
  const adjusted = context.name === shown?.name && ADJUSTABLE.includes(context.name) && !cameBack();
  shown = context;
  if (!adjusted) byId("screen").focus({ preventScroll: true });
  fill(byId("screen"), content);
  showStatus();
  arrive(context.landing, adjusted);
  for (const link of byId("top").querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${context.name}` ? "page" : null;
  }
}

function showStatus() {
  setText(byId("site-name"), siteName());
  setText(byId("account"), session.player?.name ?? "Sign in");
  const inRoom = shown && SCREENS.get(shown.name) === room;
  const code = (inRoom && shown?.code) || null;
  if (shown) drawRaceCall(byId("race-call"), session, code);
  if (shown) alertOfRaces(code);
  if (shown) roundCalls.answer(shown);
  showConnection();
}

/** A server may come back from a restart with other settings, and only a player is told them unasked. */
async function checkSite() {
  if (session.player) return;
  const before = shutOut();
  await loadSite();
  if (forStream) await session.resume();
  if (shutOut() !== before) await show();
}

function showConnection() {
  if (session.link.connected) {
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    setText(byId("offline"), "");
  } else {
    offlineTimer ||= setTimeout(() => setText(byId("offline"), "Reconnecting…"), OFFLINE_GRACE_MS);
  }
}

noteArrival();
applyPreferences();
reloadAfterUpgrades(session);
showConnection(); // A first socket that hangs tells of no change, and the page is empty until it opens.
addEventListener("storage", applyPreferences);
for (const type of ["change", "visible"]) session.addEventListener(type, showStatus);
// A device that cannot be named now is named on the next visit.
session.addEventListener("player", () => nameThisDevice(session).catch(() => {}));
session.addEventListener("signed_out", (event) => {
  notify(/** @type {CustomEvent} */ (event).detail.message);
  show();
});
try {
  await leaveLoginOutOfAddress();
  await Promise.all([loadGames(), loadSite()]); // Signing in brings rooms, which need their games.
  await session.resume().catch((error) => notify(messageOf(error)));
  await resendSavedMoves(session, tellOfLostMoves);
  addEventListener("hashchange", show);
  session.addEventListener("open", () => checkSite().catch(() => {}));
  await show();
} catch (error) {
  fill(byId("screen"), h("p", "page centred", `${messageOf(error)}. Reload the page to try again.`));
}
