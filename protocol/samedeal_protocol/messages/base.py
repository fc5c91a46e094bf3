"""What the messages of every feature share."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

# What is shown in place of the name of such a player.
DELETED_NAME = "Deleted player"
BANNED_NAME = "Banned player"


class BaseRequest(
    Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag=str.lower
):
    # Defaults stay off the wire, so that an older server is sent only what it knows.
    pass


class Ok(Struct, frozen=True):
    pass


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class Official(Struct, frozen=True):
    player: str
    name: str


Strength = Literal["easy", "medium", "hard"]
MAX_PAGE_ROWS = 100
MAX_REASON_LENGTH = 200
Number = Annotated[int, Meta(ge=1, le=2**31)]
