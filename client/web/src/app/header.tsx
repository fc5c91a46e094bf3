// The bar at the top of every screen.

import type { ComponentChildren } from "preact";
import { gameOnScreen, showRules } from "../features/games";
import { session, siteName } from "../net";
import { route } from "../ui";
import { arrived } from "./signing_in";

const ICON = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

/** Whoever reads the rules in a room should still be there when its race starts. */
function rulesOverRoom(event: Event) {
  if (!gameOnScreen.value) return;
  event.preventDefault();
  showRules(gameOnScreen.value);
}

type LinkProps = { to: string; id?: string; onClick?: (event: Event) => void; children: ComponentChildren };

const Link = ({ to, ...attributes }: LinkProps) => (
  <a href={`#/${to}`} aria-current={route.value.name === to ? "page" : undefined} {...attributes} />
);

export const Header = () => (
  <header id="top">
    <a class="brand" href="#/">
      <img src={ICON} alt="" width="26" height="26" />
      <span id="site-name">{siteName()}</span>
    </a>
    <nav aria-label="Site">
      <Link to="daily">Daily</Link>
      <Link to="tournaments">Tournaments</Link>
      <Link to="leaders">Leaders</Link>
      <Link to="rules" onClick={rulesOverRoom}>
        Rules
      </Link>
      <Link to="account" id="account">
        {session.player?.name ?? (arrived.value ? "Sign in" : "Account")}
      </Link>
    </nav>
  </header>
);
