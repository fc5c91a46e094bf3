"""The read-only HTTP routes that share the WebSocket's port."""

import logging
import re
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import unquote

import msgspec

from samedeal_protocol.errors import Refused, quoted
from samedeal_server.committer import unavailable
from samedeal_server.session import Services
from samedeal_server.storage.store import StoreError

log = logging.getLogger(__name__)

_STATUS = {
    "not_found": HTTPStatus.NOT_FOUND,
    "forbidden": HTTPStatus.FORBIDDEN,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
_FRONT_PAGE = """\
This is a samedeal server. Race from a terminal:

    samedeal play --server ADDRESS    opens a room
    samedeal join LINK                joins one
    samedeal watch LINK               watches one
"""


class Page(NamedTuple):
    status: HTTPStatus
    content_type: str
    body: bytes


async def get(services: Services, path: str) -> Page:
    """Answer a GET. `path` is as it came, without its query."""
    try:
        return await _route(services, unquote(path).rstrip("/"))
    except Refused as refusal:
        return _refusal(refusal)
    except StoreError as error:
        log.error("A request failed: %s", error)
        return _refusal(unavailable())


def text(content: str, status: HTTPStatus = HTTPStatus.OK) -> Page:
    return Page(status, "text/plain; charset=utf-8", content.encode())


async def _route(services: Services, path: str) -> Page:
    if path == "/healthz":
        return text("ok\n")
    if path == "/api/info":
        return _json(services.info)
    if path == "/api/rooms":
        listing = services.rooms.listing()
        if not await services.rooms.committer.settled():
            raise unavailable()
        return _json(listing)
    if match := re.fullmatch("/api/races/([^/]+)", path):
        return _json(await services.archive.record(match[1]))
    if re.fullmatch("(/r/[^/]+)?", path):
        return text(_FRONT_PAGE)
    raise Refused("not_found", f"There is nothing at {quoted(path)}")


def _refusal(refusal: Refused) -> Page:
    status = _STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST)
    return _json({"code": refusal.code, "message": refusal.message}, status)


def _json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Page:
    return Page(status, "application/json", msgspec.json.encode(value) + b"\n")
