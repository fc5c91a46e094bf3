"""What the messages of every feature share."""

from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, get_args

from msgspec import Meta, Struct

# What is shown in place of the name of such a player.
DELETED_NAME = "Deleted player"
BANNED_NAME = "Banned player"

Reply = TypeVar("Reply", bound=Struct, covariant=True)


class BaseRequest(
    Struct,
    Generic[Reply],
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    tag=str.lower,
):
    """A request names the body of its `ok` reply, as in `class Join(BaseRequest[InRoom])`."""

    reply_type: ClassVar[type[Any]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            for reply_type in get_args(base):
                cls.reply_type = reply_type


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
