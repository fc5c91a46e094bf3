"""Turns a URL that was written for libpq into one for asyncpg, which knows fewer parameters.

asyncpg sends any parameter that it does not know to the server, as a setting.
"""

import logging
import os
import re
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from samedeal_server.storage.engines.database import StoreError

log = logging.getLogger(__name__)

_USUAL_TIMEOUT_S = 10
_FOR_EVER_S = 10**6
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# These only tune a connection. A server finds a dead one by the time limit on each statement.
_TUNING = (
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "tcp_user_timeout",
    "fallback_application_name",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "gssdelegation",
)
# asyncpg can do none of these. Each has libpq's variable for it, and the values that ask nothing.
_DEMANDS = {
    "channel_binding": ("PGCHANNELBINDING", ("disable", "prefer")),
    "gssencmode": ("PGGSSENCMODE", ("disable", "prefer")),
    "sslcertmode": ("PGSSLCERTMODE", ("allow",)),
    "require_auth": ("PGREQUIREAUTH", ()),
    "requirepeer": ("PGREQUIREPEER", ()),
    "sslcrldir": ("PGSSLCRLDIR", ()),
    "hostaddr": ("PGHOSTADDR", ()),
}


class Target(NamedTuple):
    dsn: str
    timeout_s: int  # For the first connection.


def read_url(url: str) -> Target:
    """Raises StoreError if it makes a demand that cannot be met."""
    base, _, query = url.partition("?")
    pairs = (part.partition("=") for part in query.split("&"))
    options = {name: value for name, _, value in pairs if value}  # The values stay encoded.
    for name in _TUNING:
        options.pop(name, None)
    timeout_s = _timeout_s(options.pop("connect_timeout", None))
    _settle_tls(options, binding=_refuse_demands(options))
    query = "&".join(f"{name}={value}" for name, value in options.items())
    return Target(f"{base}?{query}" if query else base, timeout_s)


def hide_unreadable_home() -> None:
    """asyncpg looks for certificates in the home folder, and fails if it may not look there.

    That is so under systemd's ProtectHome. libpq takes such a folder for an empty one.
    """
    try:
        (Path.home() / ".postgresql" / "postgresql.key").stat()
    except PermissionError:
        os.environ["HOME"] = "/nonexistent"
    except (OSError, RuntimeError):
        pass  # asyncpg copes with a folder that is missing.


def _timeout_s(typed: str | None) -> int:
    typed = typed or os.environ.get("PGCONNECT_TIMEOUT") or str(_USUAL_TIMEOUT_S)
    if not re.fullmatch(r"-?[0-9]{1,9}", typed):
        raise StoreError("PostgreSQL's connect_timeout takes a whole number of seconds")
    return int(typed) if int(typed) > 0 else _FOR_EVER_S


def _refuse_demands(options: dict[str, str]) -> bool:
    """Take them out of the options. Returns whether channel binding is required."""
    binding = False
    for name, (variable, harmless) in _DEMANDS.items():
        value = options.pop(name, None) or os.environ.get(variable)
        if (name, value) == ("channel_binding", "require"):
            binding = True
        elif value and value not in harmless:
            allowed = f", or make it {' or '.join(harmless)}" if harmless else ""
            raise StoreError(f"samedeal cannot honour PostgreSQL's {name}: remove it{allowed}")
    return binding


def _settle_tls(options: dict[str, str], *, binding: bool) -> None:
    older = {options.pop("ssl", None), options.pop("requiressl", os.environ.get("PGREQUIRESSL"))}
    if not older <= {None, "", "true", "1", "false", "0"}:
        raise StoreError("Write PostgreSQL's ssl parameter as sslmode")
    mode = options.get("sslmode") or os.environ.get("PGSSLMODE")
    if mode and (mode := mode.replace("_", "-")) not in _SSL_MODES:
        raise StoreError(f"PostgreSQL's sslmode must be one of {', '.join(_SSL_MODES)}")
    if older & {"true", "1"} and mode in (None, "", "disable", "allow", "prefer"):
        mode = options["sslmode"] = "require"
    roots = unquote(options.get("sslrootcert", "")) or os.environ.get("PGSSLROOTCERT")
    own_roots = os.path.isfile(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111, PTH113
    if binding:
        # Both keep out a machine in the middle, so that demand is met in the way that asyncpg can.
        log.warning("In place of channel_binding=require, PostgreSQL's certificate is verified")
        roots = roots or (None if own_roots else "system")
    if binding or roots == "system":
        mode = options["sslmode"] = "verify-full"
    if roots == "system":
        roots = ssl.get_default_verify_paths().cafile
        if not roots:
            raise StoreError("This system has no root certificates: name a file as sslrootcert")
        options["sslrootcert"] = quote(roots)
    if mode in ("verify-ca", "verify-full") and not (roots or own_roots):
        raise StoreError(f"sslmode={mode} needs sslrootcert: give it a file, or the word system")
    if mode in ("require", "verify-ca", "verify-full") and roots and not os.access(roots, os.R_OK):
        raise StoreError(f"Cannot read the sslrootcert {roots}")
