"""Server addresses, and links to rooms, tournaments and clubs, as people type and paste them."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes, urlsplit

from samedeal_protocol.errors import SamedealError, quoted

DEFAULT_SERVER = "127.0.0.1:8765"

_DEFAULT_PORT = 8765
_THIS_MACHINE = ("127.0.0.1", "localhost", "0.0.0.0")
# Names that end so are found only on a local network, where a server has no certificate.
_LOCAL_DOMAINS = ("local", "localhost", "localdomain", "lan", "home", "internal", "arpa", "box")
_SCHEME_PORTS = {"http": 80, "ws": 80, "https": 443, "wss": 443}
_ROOM_LINK = re.compile(r"(.+?)(?:/?#)?/(?:r|watch)/([A-Za-z0-9]+)/?(?:[?#].*)?")
_TOURNAMENT_LINK = re.compile(
    r"(|.+?)(?:/?#)?/(?:t|api/tournaments)/([A-Za-z0-9]+)(?:\.csv|\.ics)?/?(?:[?#].*)?"
)
_CLUB_LINK = re.compile(r"(|.+?)(?:/?#)?/c/([A-Za-z0-9]+)/?(?:[?#].*)?")
_INVITE_LINK = re.compile(r"(|.+?)(?:/?#)?/join/([A-Za-z0-9-]+)/?(?:[?#].*)?")


class BadAddress(SamedealError):
    """Text that names no server, room, tournament or club."""


@dataclass(frozen=True)
class Address:
    """Where a server is. Two spellings of one address compare equal."""

    secure: bool
    host: str
    port: int
    prefix: str = ""
    # What `user:password@host` adds to each HTTP request, for a proxy in front of the server.
    # It is no part of the address as that is shown, compared or stored.
    headers: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def parse(cls, typed: str) -> "Address":
        """Read `host`, `host:8765`, `:9000`, `https://host/solitaire/` or `ws://host/ws`.

        A public name with no scheme or port means HTTPS, as it does in a browser.
        A `user:password@` before the host is sent as HTTP Basic authentication.
        """
        text = unwrap(typed)
        if re.fullmatch(r":?[0-9]+", text):
            text = f"127.0.0.1:{text.lstrip(':')}"
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            host, port = (url.hostname or "").encode("idna").decode(), url.port
            login = unquote_to_bytes(f"{url.username}:{url.password or ''}")
        except ValueError:
            host = ""
        well_formed = re.fullmatch(r"[\w.:%-]+", host) and re.fullmatch(r"[!-~]*", url.path)
        if not well_formed or (url.scheme and url.scheme not in _SCHEME_PORTS):
            shown = quoted(without_password(typed))
            raise BadAddress(f"{shown} is not a server address: write host:8765 or https://host")
        if port is None:
            port = _SCHEME_PORTS.get(url.scheme, 443 if _is_public_name(host) else _DEFAULT_PORT)
        prefix = re.sub(r"/(ws|r/\w+)$", "", url.path.rstrip("/"))
        secure = url.scheme in ("https", "wss") if url.scheme else port == 443
        # A certificate is for a name, so only a plain address may be respelled.
        host = "127.0.0.1" if host in _THIS_MACHINE and not secure else host
        authorization = ("Authorization", f"Basic {b64encode(login).decode()}")
        return cls(secure, host, port, prefix, () if url.username is None else (authorization,))

    @property
    def local(self) -> bool:
        return self.host in (*_THIS_MACHINE, "::1")

    @property
    def socket_url(self) -> str:
        return f"ws{str(self).removeprefix('http')}/ws"

    def __str__(self) -> str:
        scheme = "https" if self.secure else "http"
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _SCHEME_PORTS[scheme] else f":{self.port}"
        return f"{scheme}://{host}{port}{self.prefix}"


def _is_public_name(host: str) -> bool:
    domain = re.fullmatch(r"[^:]+\.([a-z][\w-]*)\.?", host)
    return domain is not None and domain[1] not in _LOCAL_DOMAINS


def parse_room(typed: str) -> tuple[Address | None, str]:
    """The code in `k7qp2m`, `K7Q-P2M` or a room's link, and the server if a link names one."""
    text = unwrap(typed)
    if link := _ROOM_LINK.fullmatch(text):
        return Address.parse(link[1]), link[2].upper()
    return None, _bare_code(typed, "room")


def parse_tournament(typed: str) -> tuple[Address | None, str]:
    """The same for a tournament, whose links end in `/t/CODE` or `#/t/CODE`."""
    return _linked(_TOURNAMENT_LINK, typed) or (None, _bare_code(typed, "tournament"))


def parse_club(typed: str) -> tuple[Address | None, str]:
    """The same for a club, whose links end in `/c/CODE`."""
    return club_link(typed) or (None, _bare_code(typed, "club"))


def parse_invite(typed: str) -> tuple[Address | None, str]:
    """The same for an invite, whose links end in `/join/INVITE`."""
    if club_link(typed):
        raise BadAddress("That is a club's page, which lets nobody in: ask for its invite")
    return _linked(_INVITE_LINK, typed) or (None, _bare_code(typed, "club invite"))


def club_link(typed: str) -> tuple[Address | None, str] | None:
    return _linked(_CLUB_LINK, typed)


def is_invite_link(typed: str) -> bool:
    return bool(_INVITE_LINK.fullmatch(unwrap(typed)))


def is_tournament_link(typed: str) -> bool:
    text = unwrap(typed)
    return bool(_TOURNAMENT_LINK.fullmatch(text)) and not _ROOM_LINK.fullmatch(text)


def _linked(pattern: re.Pattern[str], typed: str) -> tuple[Address | None, str] | None:
    if link := pattern.fullmatch(unwrap(typed)):
        return Address.parse(link[1]) if link[1] else None, link[2].upper()
    return None


def _bare_code(typed: str, kind: str) -> str:
    code = re.sub(r"[\s-]", "", unwrap(typed)).upper()
    if not re.fullmatch(r"[A-Z0-9]{1,32}", code):
        shown = quoted(without_password(typed))
        raise BadAddress(f"{shown} is neither a {kind} code nor a link to a {kind}")
    return code


def with_login(linked: Address, usual: Address) -> Address:
    """Links are shared without a password, so one to the usual server takes that server's."""
    return usual if linked == usual and not linked.headers else linked


def without_password(typed: str) -> str:
    """An address or a link, however malformed, in a form that a message can repeat."""
    return re.sub(r"(?s)^([^:]*://|)[^:/]*:(?!//).*@", r"\1", typed)


def unwrap(typed: str) -> str:
    """Drop what comes along when an address is copied out of a sentence."""
    if not isinstance(typed, str):
        raise BadAddress(f"An address, a link or a code is a str, not {type(typed).__name__}")
    return typed.strip().lstrip("<(\"'`").rstrip(">)\"'`.,!")
