// Labels this browser in the player's list of devices.

/** @import {Session} from "../net/session.js" */

// A user agent also names the products that it descends from, so the first match is the true one.
const BROWSERS = {
  Edge: /Edg(e|A|iOS)?\//,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser\//,
  Firefox: /Firefox\/|FxiOS\//,
  Chrome: /Chrome\/|CriOS\//,
  Safari: /Safari\//,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  Linux: /Linux/,
};

/** Such as `Firefox on Linux`. @param {string} userAgent @param {number} touchPoints */
export function deviceName(userAgent, touchPoints) {
  const among = (/** @type {Record<string, RegExp>} */ signs) =>
    Object.keys(signs).find((name) => signs[name].test(userAgent));
  // An iPad claims to be a Mac, but no Mac has a touch screen.
  const system = among(SYSTEMS) === "macOS" && touchPoints > 1 ? "iPad" : among(SYSTEMS);
  return [among(BROWSERS) ?? "A browser", system].filter(Boolean).join(" on ");
}

/** Name this device, unless it has a name. Rejects with Refused. @param {Session} session */
export async function nameThisDevice({ player, features, link }) {
  if (!player || !features.includes("device_names")) return;
  const { devices } = await link.ask("devices");
  if (devices.some((device) => device.current && device.name)) return;
  await link.ask("name_device", { name: deviceName(navigator.userAgent, navigator.maxTouchPoints) });
}
