// A move must be in the first frame after its tap. So all else that it changes waits for the frame after that.

import { options } from "preact";

// A page that is out of view gets no frames.
const LONGEST_WAIT_MS = 100;

let painted: Promise<void> | null = null;

/** Resolves once the next frame has been drawn, as the one after it begins. */
export function afterPaint() {
  return new Promise<void>((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}

/** No component is drawn again until after the next frame. */
export function holdComponents() {
  painted ??= afterPaint().then(() => {
    painted = null;
  });
}

options.debounceRendering = (render) => (painted ?? Promise.resolve()).then(render);
