// The QR code of a link, so that people in the same room can open it on their phones.

import { ask, useOpened } from "../net";
import { Button } from "./buttons";
import { infoDialog } from "./dialogs";

// A scanner needs this many light squares around the code.
const MARGIN = 4;

function Picture({ rows }: Protocol.QrCode) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index + MARGIN} ${y + MARGIN}h${run[0].length}v1h-${run[0].length}z`),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
      <path d={runs.join("")} />
    </svg>
  );
}

/**
 * A small code, which a click enlarges for the back of the room. Give it the link as its `key` if that can change.
 * A stranger to a members-only server needs an `invite` for it.
 */
export function QrCode({ url, invite }: { url: string; invite?: string }) {
  const { value: code, error } = useOpened(() => ask("qr", { text: url, invite }));
  // The link beside it works without it.
  if (error) return null;
  const picture = () => code && <Picture rows={code.rows} />;
  const enlarge = () => infoDialog("Scan this to open the link", [picture(), <p class="secret">{url}</p>]);
  return (
    <Button action={enlarge} disabled={!code} kind="qr-button" aria-label="Enlarge the QR code" title="Enlarge">
      {picture()}
    </Button>
  );
}
