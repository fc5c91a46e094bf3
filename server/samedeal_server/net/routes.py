"""The read-only HTTP routes that share the WebSocket's port."""

import logging
import re
from dataclasses import asdict, dataclass
from functools import cache
from http import HTTPStatus
from math import ceil
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

import msgspec
from msgspec.structs import replace

from samedeal_protocol import GAMES, Game, rulebook
from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.lessons import lessons
from samedeal_protocol.messages.dailies import GetDailies
from samedeal_protocol.messages.leaderboards import GetLeaderboard
from samedeal_protocol.messages.profiles import GetHistory, GetProfile
from samedeal_protocol.messages.racing import GetRecord
from samedeal_protocol.messages.rooms import ListRooms
from samedeal_protocol.messages.server import ServerInfo
from samedeal_protocol.messages.tournaments import GetTournament, ListTournaments
from samedeal_protocol.messages.unions import Query
from samedeal_protocol.validation import explain
from samedeal_server.accounts.sign_in import SignIn
from samedeal_server.api.files import Files
from samedeal_server.api.previews import Previews
from samedeal_server.api.queries import Queries
from samedeal_server.base.refusals import unavailable
from samedeal_server.hosting.lifecycle import Lifecycle
from samedeal_server.net.front_page import front_page, manifest
from samedeal_server.net.pages import Page, download, json, redirect, tagged, text, web_client
from samedeal_server.storage.engines.database import StoreError

log = logging.getLogger(__name__)

_STATUS = {
    "not_found": HTTPStatus.NOT_FOUND,
    "forbidden": HTTPStatus.FORBIDDEN,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}

# Each is the WebSocket's request of the same name. Its other fields are the query's parameters.
_QUERIES: dict[str, type[Query]] = {
    "/api/rooms": ListRooms,
    "/api/races/(?P<race>[^/]+)": GetRecord,
    "/api/dailies": GetDailies,
    "/api/(?:daily|leaderboard)/(?P<game>[^/]+)": GetLeaderboard,
    "/api/players/(?P<player>[^/]+)": GetProfile,
    "/api/players/(?P<player>[^/]+)/history": GetHistory,
    "/api/tournaments": ListTournaments,
    "/api/tournaments/(?P<tournament>[^/]+)": GetTournament,
}


_LINK = "/(r|replay|t|c|join|daily)/([A-Za-z0-9-]+)"


def local_path(target: str, prefix: str) -> tuple[str, str]:
    """The path, still encoded, and the query. A proxy may or may not have cut the prefix off."""
    path, _, query = target.partition("?")
    return path.removeprefix(prefix) if path.startswith(f"{prefix}/") else path, query


class Visit(NamedTuple):
    """An HTTP GET."""

    target: str  # As it came.
    address: str
    site: str  # The scheme, host and prefix that it was sent to.
    token: str | None  # From its `Samedeal-Token` or `Authorization: Bearer`.


@dataclass(eq=False)
class Routes:
    queries: Queries
    files: Files
    previews: Previews
    sign_in: SignIn
    lifecycle: Lifecycle
    info: ServerInfo
    prefix: str

    async def get(self, visit: Visit) -> Page:
        try:
            return await self._route(visit)
        except Refused as refused:
            return refusal(refused)
        except StoreError as error:
            log.error("A request failed: %s", error)
            return refusal(unavailable())

    async def _route(self, visit: Visit) -> Page:
        """What anybody may have, even from a members-only server."""
        prefix = self.prefix
        path, query = local_path(visit.target, prefix)
        if prefix and path == prefix:
            return redirect(f"{prefix}/")  # The page's links are relative to the folder.
        if link := re.fullmatch(f"{_LINK}(/?)", path):
            # It is relative, so that it holds under any path prefix. Chat programs drop the part
            # after the `#`, so the query has the link too. Those that follow no redirect read this.
            named = f"{link[1]}/{link[2]}"
            to = f"../{'../' * len(link[3])}?link={named}#/{named}"
            page = await self._front_page(named, visit)
            return redirect(to)._replace(content_type=page.content_type, body=page.body)
        path = path.rstrip("/")
        if path in ("", "/index.html"):
            return await self._front_page(dict(parse_qsl(query)).get("link", ""), visit)
        if path == "/manifest.webmanifest":
            return manifest(self.previews.of_site)
        if path == "/healthz":
            if await self.lifecycle.healthy():
                return text("ok\n")
            return text("This server cannot store moves just now\n", HTTPStatus.SERVICE_UNAVAILABLE)
        if path == "/api/info":
            return json(self._public_info())
        if path == "/api/games":
            return json(_games())
        if path == "/api/lessons":
            return _lessons()
        if file := web_client().get(path):
            return file
        if feed := re.fullmatch(r"/api/calendars/([\w-]+)\.ics", path):
            body = await self.files.club_calendar(feed[1], visit.address, visit.site)
            return download("samedeal-club.ics", body)
        await self.sign_in.require_member(visit.token, visit.address)
        return await self._read(path, query, visit)

    async def _front_page(self, link: str, visit: Visit) -> Page:
        site = preview = self.previews.of_site
        if found := re.fullmatch(_LINK, f"/{link}"):
            preview = await self.previews.of_link(found[1], found[2], visit.address)
        data: dict[str, object] = {"site-data": self._public_info(), "games-data": _games()}
        return front_page(preview, site.title, visit.site, data)

    def _public_info(self) -> ServerInfo:
        return replace(self.info, notice=None) if self.info.members_only else self.info

    async def _read(self, path: str, query: str, visit: Visit) -> Page:
        address = visit.address
        if file := re.fullmatch(r"/api/tournaments/([A-Za-z0-9]+)\.(csv|ics)", path):
            if file[2] == "csv":
                for_excel = dict(parse_qsl(query)).get("bom") in ("1", "true")
                body = await self.files.table(file[1], address, for_excel=for_excel)
            else:
                body = await self.files.calendar(file[1], address, visit.site)
            return download(f"samedeal-{file[1].upper()}.{file[2]}", body)
        for pattern, kind in _QUERIES.items():
            if match := re.fullmatch(pattern, path):
                asked = _query(kind, match, query)
                if isinstance(asked, GetRecord):
                    return json(await self.queries.record(asked, "json", address))
                return json(await self.queries.answer(asked, None, address, visit.site))
        raise Refused("not_found", f"There is nothing at {quoted(unquote(path))}")


def refusal(refused: Refused) -> Page:
    status = _STATUS.get(refused.code, HTTPStatus.BAD_REQUEST)
    page = json({"code": refused.code, "message": refused.message}, status)
    if refused.retry_ms is None:
        return page
    return page._replace(extra=(("Retry-After", str(ceil(refused.retry_ms / 1000))),))


def _query(kind: type[Query], match: re.Match[str], query: str) -> Query:
    fields = {name: value for name, value in parse_qsl(query) if name in kind.__struct_fields__}
    fields |= {name: unquote(value) for name, value in match.groupdict().items()}
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refused("bad_request", f"Bad query: {explain(error)}") from None


@cache
def _lessons() -> Page:
    return tagged("application/json", json(lessons()).body)


@cache
def _games() -> list[dict[str, object]]:
    return [_described(game) for game in GAMES.values()]


def _described(game: Game) -> dict[str, object]:
    words = {"summary": rulebook.summary(game), "rules": rulebook.rules(game)}
    shared = {"racing": rulebook.RACING, "competition": rulebook.COMPETITION}
    return {**asdict(game), "goal": game.goal, "stock": game.stock, **words, **shared}
