// Installs the service worker. A page on plain HTTP has none, unless it is from this very computer.

// The worker's downloads would compete with what the first screen still needs.
const DELAY_MS = 1000;

declare const trustedTypes: { createPolicy<Rules>(name: string, rules: Rules): Rules } | undefined;

function install() {
  // The Content-Security-Policy takes a script's address only from such a policy.
  const rules = { createScriptURL: (_: string) => "service_worker.js" };
  const policy = typeof trustedTypes === "undefined" ? rules : trustedTypes.createPolicy("service-worker", rules);
  // It is refused in some private windows, and everything but offline use works without it.
  navigator.serviceWorker.register(policy.createScriptURL("")).catch(() => {});
}

if ("serviceWorker" in navigator) setTimeout(install, DELAY_MS);

export {};
