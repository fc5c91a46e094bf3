"""The refusals that several parts of the server give."""

from samedeal_protocol.errors import Refused, quoted

RETRY_MS = 500


def unavailable(why: str = "The server cannot store anything just now") -> Refused:
    return Refused("unavailable", why, RETRY_MS)


def hello_first() -> Refused:
    return Refused("unauthorized", "Say `hello` first: only watching and reading work without it")


def no_such_room(code: str) -> Refused:
    return Refused("not_found", f"There is no room {quoted(code)}")


def members_only() -> Refused:
    return Refused("forbidden", "This server is for its members: ask one of them for an invite")


def no_hints() -> Refused:
    return Refused("forbidden", "Hints are given only in your own practice game")
