// What the operator has set for this server as a whole.

/** @type {Omit<Protocol.ServerInfo, "version" | "games" | "features" | "limits">} */
export const SITE = {
  site_name: null,
  notice: null,
  members_only: false,
  lan_host: null,
  emotes: [],
  chat_text: true,
  web_client: null,
};

export const siteName = () => SITE.site_name ?? "samedeal";

/** @param {Protocol.ServerInfo} info */
export function learnSite(info) {
  Object.assign(SITE, info);
}

/**
 * A page that was opened as `user:password@host` may fetch nothing, and its links would hold the password.
 * So it opens again without that, which the browser has remembered by now. The promise then never settles.
 */
export async function leaveLoginOutOfAddress() {
  const url = new URL(document.baseURI);
  if (!url.username && !url.password) return;
  url.username = url.password = "";
  await new Promise(() => location.replace(url));
}

/** Before `hello`, whose reply says the same, only HTTP can tell. */
export async function loadSite() {
  const response = await fetch("api/info");
  if (!response.ok) throw new Error(`The server answered ${response.status}`);
  learnSite(await response.json());
}

/** A link for other people, to whom this computer is not `localhost`. @param {string} path Relative to the server's address. */
export function absolute(path) {
  const url = new URL(path, document.baseURI);
  if (SITE.lan_host && ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].includes(url.hostname))
    url.hostname = SITE.lan_host;
  return url.href;
}
