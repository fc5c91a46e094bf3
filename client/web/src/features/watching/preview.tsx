// The overlay, small. It has a connection of its own, so that it shows what the stream will.

import "./desk.css";
import { useRef, useState } from "preact/hooks";
import { Session, useOpened, useWhileShown } from "../../net";
import { messageOf } from "../../ui";
import { Overlay } from "./overlay";

const STREAM_WIDTH = 1920;

export function Preview({ code }: { code: string }) {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(0);
  useWhileShown((until) => {
    const observer = new ResizeObserver(([{ contentRect }]) => setScale(contentRect.width / STREAM_WIDTH));
    if (frame.current) observer.observe(frame.current);
    until.addEventListener("abort", () => observer.disconnect());
  });
  const { value: session, error } = useOpened(async (until) => {
    const opened = new Session({ forStream: true, preview: true, until });
    await opened.resume();
    return opened;
  });
  return (
    <div class="preview" role="img" aria-label="A preview of the overlay" ref={frame}>
      {error ? <p class="empty">{messageOf(error)}</p> : null}
      <div class="full-size" inert style={{ scale: String(scale) }}>
        {session && <Overlay session={session} code={code} />}
      </div>
    </div>
  );
}
