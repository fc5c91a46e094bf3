// The rooms that this browser's player hosts without a seat. The server's welcome lists only seats.

import { listAt, remember } from "./storage.js";

/** @returns {string[]} */
export const hostedRooms = () => listAt("hostedRooms");

/** @param {string} code @param {boolean} hosted */
export function noteHosting(code, hosted) {
  const codes = hostedRooms();
  if (codes.includes(code) === hosted) return;
  remember("hostedRooms", JSON.stringify(hosted ? [...codes, code] : codes.filter((other) => other !== code)));
}
