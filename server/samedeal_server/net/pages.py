"""What an HTTP request is answered with, and the browser client's files."""

import gzip
import re
from collections.abc import Iterator
from email.utils import formatdate
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import msgspec

from samedeal_protocol.errors import SamedealError

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "txt": "text/plain; charset=utf-8",
}
_ENCODINGS = {"br": "br", "gzip": "gz"}  # With the build's suffix for each. The smaller is first.
_FOR_EVER = "max-age=31536000, immutable"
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
    caching: str = "no-store"
    compressed: tuple[tuple[str, bytes], ...] = ()  # The body in each encoding, the best first.

    def headers(self) -> list[tuple[str, str]]:
        return [
            ("Date", formatdate(usegmt=True)),
            ("Content-Type", self.content_type),
            ("Content-Length", str(len(self.body))),
            ("Cache-Control", self.caching),
            *([("Vary", "Accept-Encoding")] if self.compressed else []),
            *([("ETag", self.etag)] if self.etag else []),
            ("Content-Security-Policy", _POLICY),
            ("Referrer-Policy", "no-referrer"),
            ("X-Content-Type-Options", "nosniff"),
            ("Connection", "close"),
            *self.extra,
        ]

    def encoded_for(self, accept_encoding: list[str]) -> "Page":
        offers = (offer.partition(";") for offer in ",".join(accept_encoding).lower().split(","))
        accepted = {
            name.strip() for name, _, weight in offers if not re.fullmatch(r" *q=[0.]+ *", weight)
        }
        for encoding, body in self.compressed:
            if encoding in accepted:
                extra = (*self.extra, ("Content-Encoding", encoding))
                etag = self.etag and f'{self.etag[:-1]}-{encoding}"'
                return self._replace(body=body, etag=etag, extra=extra)
        return self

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


def tagged(content_type: str, body: bytes, etag: str | None = None) -> Page:
    """A browser keeps it, and asks before each use whether it has changed."""
    compressed = (("gzip", gzip.compress(body, compresslevel=6, mtime=0)),)
    etag = etag or etag_of(body)
    return Page(HTTPStatus.OK, content_type, body, etag, caching="no-cache", compressed=compressed)


def etag_of(content: bytes) -> str:
    return f'"{sha256(content).hexdigest()[:20]}"'


@cache
def web_client() -> dict[str, Page]:
    """Each file by its path. They are read once, so no request can name a file on disk."""
    built = files("samedeal_web") / "built"
    if not (built / "index.html").is_file():
        raise SamedealError("The browser client has not been built: run `make web`")
    return dict(_pages_in(built, ""))


@cache
def web_client_version() -> str:
    return etag_of(repr(sorted(page.etag or "" for page in web_client().values())).encode())[1:-1]


def _pages_in(folder: Traversable, path: str) -> Iterator[tuple[str, Page]]:
    # The name of each asset holds a hash of its content.
    caching = _FOR_EVER if path == "/assets" else "no-cache"
    for item in folder.iterdir():
        if item.is_dir():
            yield from _pages_in(item, f"{path}/{item.name}")
        elif content_type := _TYPES.get(item.name.rpartition(".")[2]):
            body = item.read_bytes()
            compressed = tuple(
                (encoding, file.read_bytes())
                for encoding, suffix in _ENCODINGS.items()
                if (file := folder / f"{item.name}.{suffix}").is_file()
            )
            page = Page(HTTPStatus.OK, content_type, body, etag_of(body))
            yield f"{path}/{item.name}", page._replace(caching=caching, compressed=compressed)
