// The rooms that this browser's player hosts without a seat. The server's welcome lists only seats.

import { listAt, remember } from "./storage";

export const hostedRooms = (): string[] => listAt<string>("hostedRooms");

export function noteHosting(code: string, hosted: boolean) {
  const codes = hostedRooms();
  if (codes.includes(code) === hosted) return;
  remember("hostedRooms", JSON.stringify(hosted ? [...codes, code] : codes.filter((other) => other !== code)));
}
