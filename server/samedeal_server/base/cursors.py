"""Cursors for paging. Each names its list, so that one from another is refused, not misread."""

import base64

import msgspec

from samedeal_protocol.errors import Refused

_Fields = tuple[str, bool, int, str]


def write_cursor(listing: str, position: tuple[int, str], *, forwards: bool = True) -> str:
    packed = msgspec.msgpack.encode((listing, forwards, *position))
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def read_cursor(listing: str, cursor: str) -> tuple[bool, int, str]:
    """Whether it leads forwards, and from where. Raises Refused."""
    try:
        packed = base64.urlsafe_b64decode(cursor.strip() + "==")
        named, forwards, number, text = msgspec.msgpack.decode(packed, type=_Fields)
        if not 0 <= number < 2**62:
            raise ValueError
    except ValueError:
        raise Refused("bad_request", "That is not a cursor: use a page's `next` as it is") from None
    if named != listing:
        stale = "That cursor is from another list, or another day"
        raise Refused("bad_request", f"{stale}: start again from the first page")
    return forwards, number, text
