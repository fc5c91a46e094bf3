"""The read-only HTTP routes that share the WebSocket's port."""

import logging
import re
from dataclasses import asdict
from http import HTTPStatus
from urllib.parse import unquote

from samedeal_protocol import GAMES, Game, rulebook
from samedeal_protocol.errors import Refused, quoted
from samedeal_server.committer import unavailable
from samedeal_server.net.pages import Page, json, redirect, text, web_client
from samedeal_server.session import Services
from samedeal_server.storage.store import StoreError

log = logging.getLogger(__name__)

_STATUS = {
    "not_found": HTTPStatus.NOT_FOUND,
    "forbidden": HTTPStatus.FORBIDDEN,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}


async def get(services: Services, path: str) -> Page:
    """Answer a GET. `path` is as it came, without its query."""
    try:
        return await _route(services, unquote(path).rstrip("/"))
    except Refused as refusal:
        return _refusal(refusal)
    except StoreError as error:
        log.error("A request failed: %s", error)
        return _refusal(unavailable())


async def _route(services: Services, path: str) -> Page:
    if path == "/healthz":
        return text("ok\n")
    if path == "/api/info":
        return json(services.info)
    if path == "/api/rooms":
        listing = services.rooms.listing()
        if not await services.rooms.committer.settled():
            raise unavailable()
        return json(listing)
    if match := re.fullmatch("/api/races/([^/]+)", path):
        return json(await services.archive.record(match[1]))
    if path == "/api/games":
        return json([_described(game) for game in GAMES.values()])
    if re.fullmatch("/(r|replay)/[A-Za-z0-9]+", path):
        return redirect(f"../#{path}")  # Relative, so that it holds under any path prefix.
    if page := web_client().get(path):
        return page
    raise Refused("not_found", f"There is nothing at {quoted(path)}")


def _refusal(refusal: Refused) -> Page:
    status = _STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST)
    return json({"code": refusal.code, "message": refusal.message}, status)


def _described(game: Game) -> dict[str, object]:
    words = {"summary": rulebook.summary(game), "rules": rulebook.rules(game)}
    return {**asdict(game), "goal": game.goal, **words, "racing": rulebook.RACING}
