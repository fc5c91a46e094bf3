// Handing a link, some text or a file to other people.

import type { ComponentChildren, TargetedEvent } from "preact";
import { SITE, session } from "../net";
import { Button } from "./buttons";
import { infoDialog } from "./dialogs";
import { notify } from "./notices";
import { QrCode } from "./qr_code";
import { classes } from "./wording";

// The browser may read a file a while after the click, such as when it has asked where to put it.
const FILE_KEPT_MS = 60_000;

type Look = { kind?: string; children: ComponentChildren };

const selectAll = (event: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) => event.currentTarget.select();

/** A page served over plain HTTP has no clipboard, so there the text is shown to be copied by hand. */
export function CopyButton({ text, ...look }: Look & { text: string }) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      notify("Copied");
    } catch {
      const box = (
        <textarea readOnly autofocus rows={3} aria-label="Text to copy" defaultValue={text} onFocus={selectAll} />
      );
      infoDialog("Copy this", box);
    }
  }
  return <Button action={copy} {...look} />;
}

/** Opens the device's own share sheet. Where there is none, there is no button. */
export function ShareButton(data: { text?: string; url?: string }) {
  // Closing the sheet without choosing anything is not a failure.
  const share = () => navigator.share(data).catch((error) => error.name === "AbortError" || Promise.reject(error));
  return "share" in navigator ? <Button action={share}>Share…</Button> : null;
}

export const LinkField = ({ url, label }: { url: string; label: string }) => (
  <input readOnly defaultValue={url} aria-label={label} onFocus={selectAll} />
);

/** `text` goes with the link when it is shared. */
type LinkBoxProps = { url: string; note: string; text: string; copy?: string; kind?: string };

/** An invite's link in a box, with its QR code and the ways to pass it on. */
export const LinkBox = ({ url, note, text, copy = "Copy link", kind }: LinkBoxProps) => (
  <div class="link-box">
    <div class="stack snug">
      <p class="muted">{note}</p>
      <div class="invite">
        <LinkField url={url} label="Invite link" />
        <CopyButton text={url} kind={kind}>
          {copy}
        </CopyButton>
        <ShareButton text={text} url={url} />
      </div>
    </div>
    <QrCode key={url} url={url} />
  </div>
);

/** A members-only server wants the token in a header, which a plain link cannot send. */
export function DownloadButton({ path, name, kind, ...label }: Look & { path: string; name: string }) {
  if (!SITE.members_only) return <a class={classes("button", kind)} href={path} download={name} {...label} />;
  async function save() {
    const response = await session.fetch(path);
    if (!response.ok) throw new Error(`The file cannot be had: the server answered ${response.status}`);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
  }
  return <Button action={save} kind={kind} {...label} />;
}
