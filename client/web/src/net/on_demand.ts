// Loads a screen that few people open, whose file may have gone with an upgrade of the server.

import { loadSite, SITE } from "./site";

// While a cluster is upgraded node by node, a reload can bring the old client again.
const BETWEEN_RELOADS_MS = 10_000;

/** Resolves to what `load` imports, reloads the page, or rejects with a sentence for the player. */
export async function onDemand<Module>(load: () => Promise<Module>, inRace: () => boolean): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    const upgraded = await loadSite().then(isOutdated, () => false);
    if (upgraded && !inRace() && !justReloaded()) return new Promise(() => location.reload());
    const when = inRace() ? "after your race" : "to try again";
    throw new Error(`This screen did not load. Reload the page ${when}.`, { cause });
  }
}

const isOutdated = () => SITE.web_client !== document.querySelector("meta[name=web-client]")?.getAttribute("content");

function justReloaded() {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload" && performance.now() < BETWEEN_RELOADS_MS;
}
