// Handing a link or some text to other people.

import { button, copyButton } from "./controls.js";
import { h } from "./dom.js";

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

/** A link in a box, with the ways to pass it on. @param {string} label @param {string} url @param {string} text What goes with it when it is shared. */
export const linkBox = (label, url, text, kind = "") =>
  h(
    "div",
    "invite",
    h("input", { readonly: true, value: url, "aria-label": label, onfocus: (event) => event.target.select() }),
    copyButton("Copy link", url, kind),
    shareButton({ text, url }),
  );
