// Labels this browser in the player's list of devices.

import type { Session } from "./session";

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

/** Such as `Firefox on Linux`. */
function deviceName(userAgent: string, touchPoints: number) {
  const among = (signs: Record<string, RegExp>) => Object.keys(signs).find((name) => signs[name].test(userAgent));
  // An iPad claims to be a Mac, but no Mac has a touch screen.
  const system = among(SYSTEMS) === "macOS" && touchPoints > 1 ? "iPad" : among(SYSTEMS);
  return [among(BROWSERS) ?? "A browser", system].filter(Boolean).join(" on ");
}

/** Name this device, unless it has a name. Rejects with Refused. */
export async function nameThisDevice({ player, link }: Session) {
  if (!player) return;
  const { devices } = await link.ask("devices");
  if (devices.some((device) => device.current && device.name)) return;
  await link.ask("name_device", { name: deviceName(navigator.userAgent, navigator.maxTouchPoints) });
}
