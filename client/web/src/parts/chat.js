// The chat of a room or a tournament. Closed, it is one line that shows the latest message.

import { mutedPlayers, setMuted } from "../net/chat.js";
import { SITE } from "../net/site.js";
import { button, dialog, form, submit, textBox } from "./controls.js";
import { h, redraw, setText } from "./dom.js";
import { named } from "./naming.js";
import { reportChat } from "./reporting.js";
import { capital, localTime, nameOf } from "./wording.js";

/** @import {Room} from "../net/room.js" */
/** @import {Tournament} from "../net/tournament.js" */

const NEAR_END_PX = 24;

/** What was typed and not yet sent, by code. A round can take the player to another screen in mid-sentence. @type {Map<string, string>} */
const drafts = new Map();

export const hasDrafts = () => [...drafts.values()].some(Boolean);

/** `Good luck!` for `good_luck`. @param {string} emote */
const emoteWords = (emote) => capital(emote.replaceAll("_", " ")) + (emote === "one_more" ? "?" : "!");

/** @param {Protocol.SaidEvent} line */
const words = ({ text, emote }) => (emote ? h("em", "", emoteWords(emote)) : h("bdi", "", text));

/** What can be done about somebody who has spoken. @param {Room | Tournament} venue @param {Protocol.SaidEvent} line */
function openSpeaker(venue, { player, name }) {
  const [muted, silenced] = [mutedPlayers().includes(player), Boolean(venue.staff.silenced?.includes(player))];
  dialog(nameOf({ name }), (close) => {
    const choice = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
      button(label, async () => {
        await action();
        close();
      });
    const silence = () => venue.ask("silence", { player, silenced: !silenced });
    return [
      h(
        "p",
        "muted",
        "Muting hides their lines in this browser, and they are not told.",
        venue.can("silence") && " Silencing stops them from speaking here at all.",
      ),
      h(
        "div",
        "actions",
        choice(muted ? "Unmute" : "Mute", () => setMuted(player, !muted)),
        venue.can("silence") && choice(silenced ? "Let them speak" : "Silence", silence),
        choice("Report", () => reportChat(venue, player, name)),
        button("Close", close),
      ),
    ];
  });
}

/** @param {Room | Tournament} venue @param {Protocol.SaidEvent} line @param {string} key */
function speaker(venue, line, key) {
  const name = h("bdi", "", nameOf(line));
  if (line.player === venue.session.player?.id) return h("strong", "", name);
  const attributes = { type: "button", class: "speaker", title: "Mute or report", "data-key": key };
  return h("button", { ...attributes, onclick: () => openSpeaker(venue, line) }, name);
}

/** Why the player cannot write, or cannot read everything. @param {Room | Tournament} venue */
function limits(venue) {
  const silenced = venue.staff.silenced?.includes(venue.session.player?.id ?? "");
  const closed = silenced ? "You have been silenced here" : venue.chatClosed;
  const noText = venue.noText ?? (SITE.chat_text ? null : "This server’s chat has only emotes");
  return { closed, noText, note: closed ?? [noText, venue.chatHeld].filter(Boolean).join(". ") };
}

/** @param {Room | Tournament} venue */
export function chatPanel(venue) {
  const { session, chat, code } = venue;
  const say = async (/** @type {{text: string} | {emote: string}} */ line) =>
    (await named(session)) && session.link.askOnce("say", { ...venue.address, ...line });
  const box = textBox("message", {
    maxlength: null,
    spellcheck: null,
    dir: "auto",
    enterkeyhint: "send",
    placeholder: "Say something",
    "aria-label": "Your message",
    oninput: () => drafts.set(code, box.value),
    onkeydown: (event) => {
      event.stopPropagation(); // The game listens for its keys on the whole document.
      if (event.key === "Escape") box.blur();
    },
  });
  box.value = drafts.get(code) ?? "";
  const send = async () => {
    const text = box.value;
    // More may have been typed while the server was answering.
    if ((await say({ text })) && box.value.startsWith(text)) box.value = box.value.slice(text.length);
    drafts.set(code, box.value);
  };
  const writing = form("inline", send, box, submit("Send", "small"));
  const list = h("div", { class: "said", role: "log", tabindex: 0, "aria-label": "Messages" });
  const [latest, note, hushed, emotes] = [h("span", "latest"), h("p", "note"), h("p", "note"), h("div", "emotes")];
  const body = h("div", "stack snug", list, hushed, note, emotes, writing);
  const element = h("details", { class: "chat", open: true }, h("summary", "", h("strong", "", "Chat"), latest), body);

  /** Each line keeps its element, so that a screen reader reads out only the new ones. @type {WeakMap<Protocol.SaidEvent, HTMLElement>} */
  const items = new WeakMap();
  const item = (/** @type {Protocol.SaidEvent} */ line) =>
    items.get(line) ?? h("p", { title: localTime(line.at) }, speaker(venue, line, `${line.number}`), " ", words(line));
  let [drawn, atEnd] = ["", true];
  const followEnd = () => atEnd && list.scrollTo(0, list.scrollHeight);
  list.onscroll = () => {
    atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
  };
  new ResizeObserver(followEnd).observe(list);

  const drawLines = (/** @type {string[]} */ muted) => {
    const heard = chat.lines.filter(({ player }) => !muted.includes(player));
    for (const line of heard) items.set(line, item(line));
    const wanted = heard.map(item);
    for (const old of [...list.children]) if (!wanted.some((each) => each === old)) old.remove();
    wanted.forEach((each, n) => {
      if (list.children[n] !== each) list.insertBefore(each, list.children[n] ?? null);
    });
    const last = heard.at(-1);
    redraw(latest, [last], () => last && [h("bdi", "", nameOf(last)), ": ", words(last)]);
    const hidden = muted.flatMap((id) => chat.lines.findLast(({ player }) => player === id) ?? []);
    const names = () => hidden.map((line) => [" ", speaker(venue, line, line.player)]);
    redraw(hushed, hidden.map(nameOf), () => hidden.length > 0 && ["Muted:", names()]);
    followEnd();
  };
  const draw = () => {
    const muted = mutedPlayers();
    if (drawn !== `${chat.version} ${muted}`) drawLines(muted);
    drawn = `${chat.version} ${muted}`;
    const limit = limits(venue);
    setText(note, limit.note && `${limit.note}.`);
    writing.hidden = Boolean(limit.closed ?? limit.noText) && !box.value;
    const emote = (/** @type {string} */ emote) => button(emoteWords(emote), () => say({ emote }));
    redraw(emotes, [limit.closed, SITE.emotes], () => !limit.closed && SITE.emotes.map(emote));
  };
  return { element, box, draw, followEnd };
}
