"""Titles that name their maker, such as "Ada's challenge", follow what happens to that name."""

import re

from msgspec.structs import replace

from samedeal_protocol.requests import MAX_TITLE_LENGTH
from samedeal_server.tournament.state import State


def renamed(title: str, before: str, after: str) -> str:
    """Only the possessive counts, because a name can also be an ordinary word of a title."""
    return _replaced(title, before, after)[:MAX_TITLE_LENGTH].rstrip()


def rename_in(state: State, before: str, after: str) -> None:
    """The log quotes the titles that the tournament has had."""
    if (title := renamed(state.name, before, after)) != state.name:
        state.name, state.revision = title, state.revision + 1
    state.log = [replace(each, words=_replaced(each.words, before, after)) for each in state.log]


def _replaced(text: str, before: str, after: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(before)}(?=['’]s?(?!\w))", lambda _: after, text)
