"""The errors that both ends speak of."""

from typing import Literal

Code = Literal[
    "bad_request",
    "unauthorized",
    "name_taken",
    "not_found",
    "forbidden",
    "room_full",
    "illegal_move",
    "out_of_sync",
    "not_playing",
    "already_played",
    "rate_limited",
    "unavailable",
]


class SamedealError(Exception):
    """Any expected failure. Its text is one sentence, fit to show a person."""


class Refused(SamedealError):
    """A request that was turned down and changed nothing.

    `code` is for programs. A newer server may send codes that this release does not list.
    """

    def __init__(self, code: Code | str, message: str, retry_ms: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_ms = retry_ms


class MalformedMove(Refused):
    """Text that is not a move in any game."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_request", message)


class IllegalMove(Refused):
    """A move that the rules forbid on this board."""

    def __init__(self, message: str) -> None:
        super().__init__("illegal_move", message)


def quoted(text: str, limit: int = 40) -> str:
    """Somebody's input, made short and printable so that a message can repeat it."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
