// The tab's title: that of the screen, unless there is news of a race.

import { siteName } from "../net/site.js";

const parts = { screen: "", news: "" };

/** @param {Partial<typeof parts>} change */
export function setTitle(change) {
  const { screen, news } = Object.assign(parts, change);
  const title = [news ? `▶ ${news}` : screen, siteName()].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}
