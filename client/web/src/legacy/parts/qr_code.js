// The QR code of a link, so that people in the same room can open it on their phones.

import { button, dialog } from "./controls.js";
import { h, svg } from "./dom.js";

/** @import {Link} from "../../net/link" */

// A scanner needs this many light squares around the code.
const MARGIN = 4;

/** By link, so that a redraw asks for nothing. @type {Map<string, Promise<Protocol.QrCode>>} */
const codes = new Map();

/** @param {Protocol.QrCode} code */
function picture({ rows }) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index + MARGIN} ${y + MARGIN}h${run[0].length}v1h-${run[0].length}z`),
  );
  return svg(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
    svg("path", { d: runs.join("") }),
  );
}

/** A small code, which a click enlarges for the back of the room. @param {Link} link @param {string} url */
export function qrCode(link, url) {
  const code = codes.get(url) ?? link.ask("qr", { text: url });
  codes.set(url, code);
  const enlarge = async () => {
    const large = picture(await code);
    dialog("Scan this to open the link", (close) => [
      large,
      h("p", "secret", url),
      h("div", "actions", button("Close", close)),
    ]);
  };
  const element = button("", enlarge, "qr-button", { "aria-label": "Enlarge the QR code", title: "Enlarge" });
  code.then(
    (drawn) => element.append(picture(drawn)),
    () => {
      // The link beside it works without it, and the next drawing asks again.
      codes.delete(url);
      element.remove();
    },
  );
  return element;
}
