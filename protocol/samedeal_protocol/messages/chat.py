"""Chat, the staff of a room or a tournament, and a stream's overlay."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from samedeal_protocol.messages.base import BaseRequest, Ok

# Each emote's name, and the words for it.
EMOTES = {
    "good_luck": "Good luck!",
    "well_played": "Well played!",
    "good_game": "Good game!",
    "thanks": "Thanks!",
    "wow": "Wow!",
    "oops": "Oops!",
    "one_more": "One more?",
}
MAX_CHAT_LENGTH = 200
Shown = Literal["leader", "table", "players"]


class Overlay(Struct, frozen=True):
    show: Shown = "leader"
    players: tuple[str, ...] = ()  # With `players`: the id of one, or of two side by side.


class InRoomOrTournament(BaseRequest[Ok], frozen=True, kw_only=True):
    """Exactly one of these is given. It is not a request by itself."""

    room: str | None = None
    tournament: str | None = None


class Say(InRoomOrTournament, frozen=True, kw_only=True):
    """It has either `text` or `emote`. A resent one is said again."""

    text: str | None = None
    emote: str | None = None


class Appoint(InRoomOrTournament, frozen=True, kw_only=True):
    """From the host or the organiser: give a player a role, or take it away."""

    player: str
    role: Literal["caster", "official"] | None


class Silence(InRoomOrTournament, frozen=True, kw_only=True):
    """From the host, the organiser or an official."""

    player: str
    silenced: bool = True


class SetOverlay(InRoomOrTournament, frozen=True, kw_only=True, tag="set_overlay"):
    """From a caster, or from anybody who may silence."""

    show: Shown
    players: Annotated[tuple[str, ...], Meta(max_length=2)] = ()  # By id.


class SaidEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="said"):
    """A line of chat. It may come late, and again after a reconnection."""

    room: str | None = None
    tournament: str | None = None
    number: int  # It gives the lines of that room or tournament their order, and shows a repeat.
    at: str
    player: str
    name: str
    text: str | None = None
    emote: str | None = None


StaffRequest: TypeAlias = Appoint | Silence | SetOverlay
