"""What moderators are shown."""

from msgspec import Struct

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
