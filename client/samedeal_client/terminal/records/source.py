"""Finds the record that a person means: a file, standard input, a link or a race's id."""

import os
import re
import sys
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import IO
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

import msgspec

from samedeal_client import Address, SamedealError
from samedeal_client.address import unwrap
from samedeal_client.reachability import why_unreachable
from samedeal_protocol import Record
from samedeal_protocol.errors import quoted
from samedeal_protocol.record_text import UnreadableRecord, read_record

_MAX_BYTES = 64 * 1024 * 1024
_TIMEOUT_S = 20
_RACE_LINK = re.compile(r"(.+?)(?:/?#)?/(?:api/races|replay)/([^/?#]+)/?(?:[?#].*)?")
_RACE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


class _Refusal(msgspec.Struct):
    message: str


def load_record(source: str, server: Address) -> Record:
    """`server` is asked only for a bare id that is not also a file. Raises SamedealError."""
    try:
        return read_record(_content(source, server))
    except UnreadableRecord as error:
        name = "standard input" if source == "-" else source
        raise UnreadableRecord(f"Cannot read {name}. {error}") from None


def race_address(typed: str, server: Address) -> tuple[Address, str]:
    """A race's server and id, from its id or a link. A link names its own server."""
    text = unwrap(typed)
    if link := _RACE_LINK.fullmatch(text):
        return Address.parse(link[1]), link[2]
    if not _RACE_ID.fullmatch(text):
        raise SamedealError(f"{quoted(typed)} is neither a race's id nor a link to a race")
    return server, text


def _content(source: str, server: Address) -> bytes:
    if source == "-":
        return _bounded(sys.stdin.buffer) if sys.stdin else b""
    if not source.strip():
        raise SamedealError("Name a record: a file, a link, a race's id, or - for standard input")
    text = unwrap(source)
    if not os.path.lexists(source):
        if link := _RACE_LINK.fullmatch(text):
            return _fetch(f"{Address.parse(link[1])}/api/races/{link[2]}")
        if re.match(r"(?i)https?://", text):
            return _fetch(text)
        if _RACE_ID.fullmatch(text):
            try:
                return _fetch(f"{server}/api/races/{text}")
            except SamedealError as error:
                raise SamedealError(f"No file is called {quoted(source)}. {error}") from None
    try:
        with Path(source).open("rb") as file:
            return _bounded(file)
    except OSError as error:
        raise SamedealError(f"Cannot read {source}: {str(error.strerror).lower()}") from None


def _fetch(url: str) -> bytes:
    try:
        parts = urlsplit(url)
        site = Address.parse(f"{parts.scheme}://{parts.netloc}")
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({} if site.local else None)
        )
        path = quote(parts.path + f"?{parts.query}" * bool(parts.query), safe="%/?&=:+,;@")
        with opener.open(f"{site}{path}", timeout=_TIMEOUT_S) as response:
            return _bounded(response)
    except HTTPError as error:
        raise SamedealError(f"{site} answers: {_explanation(error)}") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        why = why_unreachable(cause) if isinstance(cause, Exception) else cause
        raise SamedealError(f"Cannot fetch {url}: {why}") from None


def _explanation(error: HTTPError) -> str:
    with error:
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
