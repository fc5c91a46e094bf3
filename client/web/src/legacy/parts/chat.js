import { h, render } from "preact";
import { ChatPanel } from "../../features/chat";

export function chatPanel(venue) {
  const holder = document.createElement("div");
  render(h(ChatPanel, { venue }), holder);
  return { element: holder.firstElementChild, draw() {} };
}
