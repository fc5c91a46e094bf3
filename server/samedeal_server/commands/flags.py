"""Settings as an operator types them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated, Any, get_args

import typer

from samedeal_protocol.errors import SamedealError, quoted
from samedeal_server.app.local_network import local_hosts
from samedeal_server.app.logs import LogFormat
from samedeal_server.base.limits import LIFTABLE, Limits
from samedeal_server.base.settings import Settings
from samedeal_server.storage.engines.opening import read_path

_LIMIT_VARIABLE = "SAMEDEAL_LIMIT_"
# Clients rely on the first, and the protocol promises the second.
_FRAME_BYTES = range(2 * 1024, 64 * 1024 + 1)


def setting(name: str, help: str, **more: Any) -> Any:
    """A flag that can also be set as SAMEDEAL_NAME. Its opposite may follow a slash."""
    variable = f"SAMEDEAL_{name.partition('/')[0].upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=help, **more)


Db = Annotated[
    str | None,
    setting(
        "db",
        "A SQLite file, or a postgresql:// URL.",
        metavar="PATH_OR_URL",
        show_default="a file in your data folder",
    ),
]


def items(typed: Iterable[str] | None) -> list[str]:
    """A flag may be repeated, or hold a list with commas."""
    return [item.strip() for text in typed or () for item in text.split(",") if item.strip()]


def read_limits(typed: Iterable[str], environment: Mapping[str, str], *, lifted: bool) -> Limits:
    """`typed` are `name=value`. They override the environment, which overrides `lifted`."""
    limits = Limits().without_counts() if lifted else Limits()
    pairs = [
        (name.removeprefix(_LIMIT_VARIABLE), value)
        for name, value in environment.items()
        if name.startswith(_LIMIT_VARIABLE) and value.strip()
    ]
    for name, value in pairs + [text.partition("=")[::2] for text in typed]:
        name = name.strip().lower().replace("-", "_")
        limits = replace(limits, **{name: _read_limit(name, value.strip().lower())})
    return limits


def _read_limit(name: str, value: str) -> Any:
    names = [field.name for field in fields(Limits)]
    if name not in names:
        close = get_close_matches(name, names) or names
        raise SamedealError(f"There is no limit {quoted(name)}: try {', '.join(close)}")
    if name in LIFTABLE and value in ("off", "none"):
        return None
    if not re.fullmatch(r"[1-9][0-9_]{0,15}", value):
        off = ", or off" if name in LIFTABLE else ""
        raise SamedealError(
            f"The limit {name} takes a whole number above 0{off}, not {quoted(value)}"
        )
    number = int(value.replace("_", ""))
    if name == "frame_bytes" and number not in _FRAME_BYTES:
        raise SamedealError(f"frame_bytes must be from {_FRAME_BYTES[0]} to {_FRAME_BYTES[-1]}")
    return number


def read_host(typed: str) -> str:
    """An IPv6 address may be in brackets, as it is in a URL."""
    host = typed.strip()
    if re.fullmatch(r"(\[.*\]|[^:]*):[0-9]+", host):
        raise SamedealError(f"{quoted(typed)} has a port: give the host and the port apart")
    return _unbracketed(host)


def _unbracketed(typed: str) -> str:
    return re.sub(r"^\[(.+)\]", r"\1", typed)


def read_lan_hosts(host: str) -> tuple[str, ...]:
    """The addresses at which the local network reaches a server that listens on this host."""
    if not (hosts := local_hosts(host)):
        advice = "connect this machine to one, or give its address there with --host"
        raise SamedealError(f"--lan found no network that others can reach: {advice}")
    return tuple(hosts)


def read_blocked_names(typed: str) -> tuple[str, ...]:
    path = read_path(typed)
    try:
        lines = map(str.strip, path.read_text("utf-8-sig").splitlines())
    except OSError as error:
        raise SamedealError(f"Cannot read the blocked names in {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SamedealError(f"The blocked names in {path} must be saved as UTF-8") from None
    return tuple(line for line in lines if line and not line.startswith("#"))


def read_log_format(typed: str) -> LogFormat:
    formats: tuple[LogFormat, ...] = get_args(LogFormat)
    for format in formats:
        if format == typed.strip().lower():
            return format
    raise SamedealError(f"{quoted(typed)} is not a log format: write {' or '.join(formats)}")


def read_prefix(typed: str) -> str:
    path = typed.strip().strip("/")
    if path and not re.fullmatch(r"(/(?!\.\.?(/|$))[A-Za-z0-9._~-]+)+", f"/{path}"):
        raise SamedealError(f"{quoted(typed)} is not a path prefix: write one like /solitaire")
    return f"/{path}" if path else ""


def read_origin(typed: str) -> str:
    origin = typed.lower().rstrip("/")
    if origin != "*" and not re.fullmatch(r"https?://[^/\s]+", origin):
        raise SamedealError(f"{quoted(typed)} is not an origin: write one like https://example.org")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def read_proxies(typed: list[str]) -> tuple[IPv4Network | IPv6Network, ...]:
    if [each.lower() for each in typed] in (["none"], ["off"]):
        return ()
    return tuple(map(_read_network, typed)) or Settings().trusted_proxies


def _read_network(typed: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(_unbracketed(typed), strict=False)
    except ValueError:
        example = "write one like 127.0.0.1 or 10.0.0.0/8, or else only the word none"
        raise SamedealError(f"{quoted(typed)} is not an address or a network: {example}") from None
