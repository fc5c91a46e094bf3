// A sentence that shows for a few seconds, over any screen.

import { signal } from "@preact/signals";

const NOTICE_MS = 6000;

const notice = signal<{ message: string } | null>(null);
let timer = 0;

export function notify(message: string) {
  notice.value = { message };
  clearTimeout(timer);
  timer = setTimeout(() => {
    notice.value = null;
  }, NOTICE_MS);
}

/** A new notice is a new element, so that a screen reader says it even if its words are the same. */
export const Notices = () => (
  <div id="notices" role="status">
    {notice.value && (
      <p class="notice" key={notice.value}>
        {notice.value.message}
      </p>
    )}
  </div>
);
