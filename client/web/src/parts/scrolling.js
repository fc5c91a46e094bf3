// Where a screen opens. The browser cannot restore the place on Back, because a screen is built after it looks.

/** How far down the player was at each address. @type {Map<string, number>} */
const places = new Map();
/** @type {string | null} */
let address = null;

history.scrollRestoration = "manual";

/** Whether Back or Forward led to the present address. Ask before `arrive`. */
export const cameBack = () => history.state !== null && location.hash !== address;

/** Call it before the screen is replaced. */
export function depart() {
  if (address !== null) places.set(address, scrollY);
}

/**
 * Scroll to where the player was if they have come back, and otherwise to the landing or the top.
 * @param {string | null} landing A selector. @param {boolean} stay Whether the page should otherwise stay where it is.
 */
export function arrive(landing, stay) {
  const place = cameBack() ? places.get(location.hash) : undefined;
  address = location.hash;
  history.replaceState("visited", "");
  if (place !== undefined) return scrollTo(0, place);
  if (stay) return;
  scrollTo(0, 0);
  const target = landing && document.querySelector(landing);
  if (target && target.getBoundingClientRect().bottom > innerHeight) target.scrollIntoView({ block: "center" });
}
