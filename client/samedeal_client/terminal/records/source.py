"""Finds the record that a person means: a file, standard input, a link or a race's id."""

import os
import re
import sys
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote

import msgspec

from samedeal_client import Address, BadAddress, Refused, SamedealError
from samedeal_client.address import unwrap, with_login, without_password
from samedeal_client.reachability import OBSTACLES, why_redirected, why_unreachable
from samedeal_protocol import Record
from samedeal_protocol.errors import quoted
from samedeal_protocol.messages.server import ServerInfo
from samedeal_protocol.record_text import UnreadableRecord, read_record

_MAX_BYTES = 64 * 1024 * 1024
_TIMEOUT_S = 20
_RACE_LINK = re.compile(
    r"(.+?)(?:/?#)?/(?:api/races|replay|analysis|review)/([^/?#]+)(?:/([^/?#]+))?/?(?:[?#].*)?"
)
_RACE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")

# It gives the player's token on a server, or raises SamedealError.
TokenFor: TypeAlias = Callable[[Address], str]


class RaceLink(NamedTuple):
    server: Address
    race: str
    player: str | None = None  # A link to an analysis or a review can name one.


class _Refusal(msgspec.Struct):
    message: str


def load_record(source: str, server: Address, token_for: TokenFor) -> Record:
    """`server` is asked only for a bare id that is not also a file. Raises SamedealError."""
    try:
        return read_record(_content(source, server, token_for))
    except UnreadableRecord as error:
        name = "standard input" if source == "-" else without_password(source)
        raise UnreadableRecord(f"Cannot read {name}. {error}") from None


def race_address(typed: str, server: Address) -> RaceLink:
    """A race's server and id, from its id or a link. A link names its own server."""
    text = unwrap(typed)
    if link := _RACE_LINK.fullmatch(text):
        linked = with_login(Address.parse(link[1]), server)
        return RaceLink(linked, link[2], link[3] and unquote(link[3]))
    if not _RACE_ID.fullmatch(text):
        shown = quoted(without_password(typed))
        raise SamedealError(f"{shown} is neither a race's id nor a link to a race")
    return RaceLink(server, text)


def server_of(source: str, server: Address) -> Address | None:
    """The server that `load_record` asks for this race, or None if it reads a file."""
    with suppress(SamedealError):
        return None if os.path.lexists(source) else race_address(source, server).server
    return None


def _content(source: str, server: Address, token_for: TokenFor) -> bytes:
    if source == "-":
        return _bounded(sys.stdin.buffer) if sys.stdin else b""
    if not source.strip():
        raise SamedealError("Name a record: a file, a link, a race's id, or - for standard input")
    text = unwrap(source)
    if not os.path.lexists(source):
        if _RACE_LINK.fullmatch(text):
            link = race_address(text, server)
            return fetch_as_member(link.server, f"/api/races/{link.race}", token_for)
        if url := re.fullmatch(r"(?is)(https?://[^/?#]*)([^#]*).*", text):
            try:
                site = Address.parse(url[1])
            except BadAddress:  # Its message could hold the first part of a password.
                raise BadAddress(f"{quoted(without_password(text))} is not a link") from None
            same_host = replace(server, prefix="")
            return fetch(with_login(site, same_host), url[2])
        if _RACE_ID.fullmatch(text):
            try:
                return fetch_as_member(server, f"/api/races/{text}", token_for)
            except SamedealError as error:
                raise SamedealError(f"No file is called {quoted(source)}. {error}") from None
    try:
        with Path(source).open("rb") as file:
            return _bounded(file)
    except OSError as error:
        why = str(error.strerror).lower()
        raise SamedealError(f"Cannot read {without_password(source)}: {why}") from None


def fetch_as_member(server: Address, path: str, token_for: TokenFor) -> bytes:
    """Like `fetch`. It sends the player's token only if the server shows nothing without one."""
    try:
        return fetch(server, path)
    except Refused:
        if not _is_members_only(server):
            raise
    return fetch(server, path, token_for(server))


def _is_members_only(server: Address) -> bool:
    try:
        return msgspec.json.decode(fetch(server, "/api/info"), type=ServerInfo).members_only
    except (ValueError, SamedealError):
        return False


def fetch(site: Address, path: str, token: str | None = None) -> bytes:
    """What the server has at this path. Raises SamedealError, with the reason."""
    url = f"{site}{path}"
    try:
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({} if site.local else None)
        )
        request = urllib.request.Request(f"{site}{quote(path, safe='%/?&=:+,;@')}")
        for header in site.headers:
            request.add_unredirected_header(*header)
        if token and site.headers:  # The proxy's password has taken Authorization.
            request.add_unredirected_header("Samedeal-Token", token)
        elif token:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        with opener.open(request, timeout=_TIMEOUT_S) as response:
            if response.url != request.full_url and "html" in response.headers.get_content_type():
                raise SamedealError(f"Cannot fetch {url}: {why_redirected(response.url)}")
            return _bounded(response)
    except HTTPError as error:
        why = f"{site} answers: {_explanation(error)}"
        forbidden = error.code == HTTPStatus.FORBIDDEN
        raise Refused("forbidden", why) if forbidden else SamedealError(why) from None
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        why = why_unreachable(cause) if isinstance(cause, Exception) else str(cause)
        raise SamedealError(f"Cannot fetch {url}: {why}") from None


def _explanation(error: HTTPError) -> str:
    with error:
        if location := error.headers.get("Location"):
            return why_redirected(location)
        if error.code in OBSTACLES:
            return OBSTACLES[error.code]
        try:
            return msgspec.json.decode(error.read(4096), type=_Refusal).message
        except (ValueError, OSError, HTTPException):
            return f"HTTP {error.code} {error.reason}"


def _bounded(stream: IO[bytes]) -> bytes:
    content = stream.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise UnreadableRecord(
            f"It is over {_MAX_BYTES >> 20} MiB, which is too large for a record"
        )
    return content
