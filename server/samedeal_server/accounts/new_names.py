"""The names that nobody may take, whether or not a player has them."""

import re
from collections.abc import Iterable

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import BANNED_NAME, DELETED_NAME
from samedeal_server.accounts.name_patterns import NamePattern
from samedeal_server.base.look_alikes import look_of
from samedeal_server.base.names import Name, read_name
from samedeal_server.room.house import HOUSE

# What the clients print beside a name, or in place of one.
_LABELS = (
    *("bot", "deleted", "former player", "you", "ghost"),
    *("host", "away", "disconnected", "flagged", "void"),
)
_LABEL = "|".join(look_of(label).skeleton for label in _LABELS)
_IN_BRACKETS = re.compile(rf"\((?:[ ,]*(?:{_LABEL}))+ ?\)")
# What a line has before a spreadsheet's next cell. `Smith, John` is one name.
_FIRST_CELL = re.compile(r'\s*"([^"]*)"(?=[,;\t]|$)|\s*((?:[^,;\t]|, )*)')
_COMMENT = re.compile(r"(^\s*#|\s#(?!\d)|#\s).*")  # `Fan #1` is a name.


def _letters(skeleton: str) -> str:
    return re.sub(r"[\W_]", "", skeleton)


_STAND_INS = {_letters(look_of(name).skeleton) for name in (DELETED_NAME, BANNED_NAME)}
_HOUSE_BOTS = {
    _letters(look_of(bot.name + label).skeleton): bot.name
    for bot in HOUSE.values()
    for label in ("", *_LABELS)
}


class BlockedNames:
    """The operator's list. Case, punctuation and look-alike letters do not get a name past it."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        cells = ("".join(_FIRST_CELL.findall(line)[0]) for line in lines)
        self._patterns = [NamePattern(_COMMENT.sub("", cell)) for cell in cells]

    def blocks(self, name: str) -> bool:
        return any(pattern.matches(name) for pattern in self._patterns)


def read_new_name(typed: str, blocked: BlockedNames | None = None) -> Name:
    """A name to register, or to be renamed to. Raises Refused, naming the cause."""
    name = read_name(typed)
    skeleton = look_of(name.shown).skeleton
    if bot := _HOUSE_BOTS.get(_letters(skeleton)):
        raise Refused("name_taken", f"The name {name.shown} is too like that of the bot {bot}")
    if _letters(skeleton) in _STAND_INS or (blocked and blocked.blocks(name.shown)):
        raise Refused("name_taken", f"The name {name.shown} is not allowed on this server")
    if _IN_BRACKETS.search(skeleton):
        why = "A name cannot contain a label that is shown beside names, such as (bot) or (host)"
        raise Refused("bad_request", why)
    return name
