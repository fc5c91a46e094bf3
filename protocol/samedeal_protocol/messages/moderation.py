"""Reports, and what moderators see and do."""

from typing import TypeAlias

from msgspec import Struct

from samedeal_protocol.messages.base import BaseRequest, Number, Ok
from samedeal_protocol.seat import Status


class Complaint(Struct, frozen=True):
    by: str  # A name.
    at: str
    reason: str
    said: list[str] = []  # In a report of chat: the player's last lines there.


class CaseResult(Struct, frozen=True):
    race: str
    game: str
    ended_at: str
    score: int
    time_ms: int
    move_count: int
    status: Status
    flagged: bool


class Case(Struct, frozen=True):
    """A result that was reported or flagged or, with no result, a player who was reported."""

    player: str
    name: str
    result: CaseResult | None
    reports: list[Complaint]


class LoggedAction(Struct, frozen=True):
    action: int
    at: str
    by: str | None  # A moderator's name, or null for the operator.
    kind: str
    player: str | None
    name: str | None  # That player's, today.
    race: str | None
    reason: str
    can_undo: bool


class ModerationView(Struct, frozen=True):
    cases: list[Case]  # Those with reports come first.
    log: list[LoggedAction]  # Newest first.


class Report(BaseRequest[Ok], frozen=True):
    """Tell the moderators of a player's result in a race or, without one, of their name."""

    player: str
    race: str | None = None
    reason: str = ""
    # With one of these, the report is of what the player has said there.
    room: str | None = None
    tournament: str | None = None


class GetModeration(BaseRequest[ModerationView], frozen=True, tag="moderation"):
    pass


class Void(BaseRequest[Ok], frozen=True):
    race: str
    player: str | None = None  # By default, every result of the race.
    reason: str = ""


class Rename(BaseRequest[Ok], frozen=True):
    player: str
    name: str
    reason: str = ""


class Ban(BaseRequest[Ok], frozen=True):
    player: str
    reason: str = ""


class Dismiss(BaseRequest[Ok], frozen=True):
    """Close the reports and the flag of a result or, without a race, the reports of a name."""

    player: str
    race: str | None = None
    reason: str = ""


class UndoAction(BaseRequest[Ok], frozen=True, tag="undo_action"):
    action: Number  # From the moderators' log.
    reason: str = ""


ModeratorRequest: TypeAlias = GetModeration | Void | Rename | Ban | Dismiss | UndoAction
