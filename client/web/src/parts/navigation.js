// Takes the player to another screen.

import { isTournamentCode } from "../net/tournament.js";

/** Build the present screen again. */
export const reshow = () => dispatchEvent(new Event("hashchange"));

/** @param {string} path The part of the address after the `#`. */
export function go(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) reshow();
  else if (replace) location.replace(`#${path}`);
  else location.hash = path;
}

/** A shared link arrives with `?link=`, which is there for chat programs' previews. */
export function tidyAddress() {
  const link = new URLSearchParams(location.search).get("link");
  if (link !== null) history.replaceState(history.state, "", location.pathname + (location.hash || `#/${link}`));
}

/** The path that a typed code or a pasted link leads to. Throws if it is neither. @param {string} text */
export function pathOfCodeOrLink(text) {
  const [address, fragment = ""] = text.trim().split("#");
  const [path] = address.split("?");
  const link =
    fragment.match(/^\/?(r|t|c|join|watch|replay)\/([a-z0-9]+)/i) ??
    path.match(/(?:^|\/)(r|t|c|join|replay)\/([a-z0-9]+)\W*$/i);
  if (link) return `/${link[1].toLowerCase()}/${link[2]}`;
  const code = path.match(/^([a-z0-9]+)\W*$/i);
  if (!code) throw new Error("That is neither the code of a room or tournament, nor a link to one");
  return `/${isTournamentCode(code[1]) ? "t" : "r"}/${code[1]}`;
}
