"""What an HTTP request is answered with, and the browser client's files."""

from collections.abc import Iterator
from email.utils import formatdate
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import msgspec

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
}
_DOWNLOADS = {"csv": "text/csv; charset=utf-8", "ics": "text/calendar; charset=utf-8"}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


class Page(NamedTuple):
    status: HTTPStatus
    content_type: str
    body: bytes
    etag: str | None = None
    extra: tuple[tuple[str, str], ...] = ()

    def headers(self) -> list[tuple[str, str]]:
        return [
            ("Date", formatdate(usegmt=True)),
            ("Content-Type", self.content_type),
            ("Content-Length", str(len(self.body))),
            # A file is checked at each visit, so that an upgrade never mixes old and new ones.
            ("Cache-Control", "no-cache" if self.etag else "no-store"),
            *([("ETag", self.etag)] if self.etag else []),
            ("Content-Security-Policy", _POLICY),
            ("Referrer-Policy", "no-referrer"),
            ("X-Content-Type-Options", "nosniff"),
            ("Connection", "close"),
            *self.extra,
        ]

    def is_among(self, if_none_match: list[str]) -> bool:
        """Whether the client has this page. A proxy that compresses it makes its tag a weak one."""
        tags = {tag.strip().removeprefix("W/") for tag in ",".join(if_none_match).split(",")}
        return self.etag is not None and not tags.isdisjoint((self.etag, "*"))


def text(content: str, status: HTTPStatus = HTTPStatus.OK) -> Page:
    return Page(status, "text/plain; charset=utf-8", content.encode())


def json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Page:
    return Page(status, "application/json", msgspec.json.encode(value) + b"\n")


def download(name: str, body: bytes) -> Page:
    """The name goes into a header, so it must be the server's own choice."""
    disposition = ("Content-Disposition", f'attachment; filename="{name}"')
    return Page(HTTPStatus.OK, _DOWNLOADS[name.rpartition(".")[2]], body, extra=(disposition,))


def wrong_method() -> Page:
    page = text("Only GET and HEAD are served here\n", HTTPStatus.METHOD_NOT_ALLOWED)
    return page._replace(extra=(("Allow", "GET, HEAD"),))


def redirect(location: str) -> Page:
    return text(f"See {location}\n", HTTPStatus.FOUND)._replace(extra=(("Location", location),))


def tagged(content_type: str, body: bytes) -> Page:
    return Page(HTTPStatus.OK, content_type, body, etag_of(body))


def etag_of(content: bytes) -> str:
    return f'"{sha256(content).hexdigest()[:20]}"'


@cache
def web_client() -> dict[str, Page]:
    """Each file by its path. They are read once, so no request can name a file on disk."""
    return dict(_pages_in(files("samedeal_web") / "built", ""))


@cache
def web_client_version() -> str:
    return etag_of(repr(sorted(page.etag or "" for page in web_client().values())).encode())[1:-1]


def _pages_in(folder: Traversable, path: str) -> Iterator[tuple[str, Page]]:
    for item in folder.iterdir():
        if item.is_dir():
            yield from _pages_in(item, f"{path}/{item.name}")
        elif content_type := _TYPES.get(item.name.rpartition(".")[2]):
            yield f"{path}/{item.name}", tagged(content_type, item.read_bytes())
