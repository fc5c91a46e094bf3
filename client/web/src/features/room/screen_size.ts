// The sizes of screen at which room.css changes a race's layout.

import { signal } from "@preact/signals";

function matching(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

export const narrow = matching("(max-width: 760px)");
export const short = matching("(max-height: 480px)");
