// Handing a link or some text to other people.

import { button, copyButton } from "./controls.js";
import { h } from "./dom.js";
import { qrCode } from "./qr_code.js";

/** @import {Link} from "../../net/link" */

/** Opens the device's own share sheet. Where there is none, there is no button. @param {ShareData} data */
export function shareButton(data) {
  const share = async () => {
    try {
      await navigator.share(data);
    } catch (error) {
      // Closing the sheet without choosing anything is not a failure.
      if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
    }
  };
  return "share" in navigator && button("Share…", share);
}

/** @param {string} url @param {string} label */
export const linkField = (url, label) =>
  h("input", { readonly: true, value: url, "aria-label": label, onfocus: (event) => event.target.select() });

/**
 * An invite's link in a box, with its QR code and the ways to pass it on.
 * @param {Link} link @param {string} url
 * @param {{note: string, text: string, copy?: string, kind?: string}} words The text goes with the link when it is shared.
 */
export function linkBox(link, url, { note, text, copy = "Copy link", kind = "" }) {
  const ways = h(
    "div",
    "invite",
    linkField(url, "Invite link"),
    copyButton(copy, url, kind),
    shareButton({ text, url }),
  );
  return h("div", "link-box", h("div", "stack snug", h("p", "muted", note), ways), qrCode(link, url));
}
