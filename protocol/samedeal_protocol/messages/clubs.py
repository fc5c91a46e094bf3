"""Clubs: their members, schedules and seasons."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from samedeal_protocol.messages.base import BaseRequest, Number, Ok
from samedeal_protocol.messages.tournaments import Format, NewTournament, TournamentSummary


class InClub(Struct, frozen=True):
    club: str


class ClubInvite(Struct, frozen=True):
    club: str
    invite: str


class Invitation(Struct, frozen=True):
    club_name: str | None  # The operator's own invite is to no club.


class Scheduled(Struct, frozen=True):
    schedule: str
    upcoming: list[str]  # The next 52 starts, in UTC.


class ClubMember(Struct, frozen=True):
    player: str
    name: str
    bot: bool
    officer: bool
    online: bool
    racing: bool
    since: str


class Week(Struct, frozen=True):
    day: str  # The date in the schedule's zone, which names the week.
    starts_at: str  # In UTC.
    skipped: bool
    tournament: str | None  # It is made as the week before it starts.


class ClubSchedule(Struct, frozen=True):
    schedule: str
    name: str
    game: str
    format: Format
    weekday: str
    time: str
    zone: str
    weeks: list[Week]  # The next eight that have not started, with the soonest first.


class SeasonRow(Struct, frozen=True):
    player: str
    name: str
    rank: int
    points: int
    played: int
    # The points after each of the season's tournaments. Only the top eight and the viewer have it.
    totals: list[int]


class SeasonTournament(Struct, frozen=True):
    tournament: str
    name: str
    finished_at: str
    winners: list[str]  # The names of those who ranked first in it, or of the first few.


class Season(Struct, frozen=True):
    number: int  # It counts from 1.
    started_at: str
    ended_at: str | None
    best: int | None  # Only so many of each member's tournaments count.
    rows: list[SeasonRow]
    tournaments: list[SeasonTournament]  # Those that gave points, oldest first.


class ClubView(Struct, frozen=True, kw_only=True):
    club: str
    name: str
    members: list[ClubMember]  # The longest-standing first.
    schedules: list[ClubSchedule]
    # The unfinished ones with the soonest first, then the latest that were played in `season`.
    tournaments: list[TournamentSummary]
    season: Season
    seasons: int  # The number of the current one.
    officer: bool  # Whether the viewer is one.
    invite: str | None  # Only officers are told it.
    calendar: str  # The path of the viewer's own feed. It is a secret.


class ClubSummary(Struct, frozen=True):
    club: str
    name: str
    members: int
    officer: bool
    next: TournamentSummary | None


class ClubList(Struct, frozen=True):
    clubs: list[ClubSummary]


class CreateClub(BaseRequest[ClubInvite], frozen=True, tag="create_club"):
    name: str
    key: Annotated[str, Meta(max_length=64)] | None = None  # As in Create.


class GetInvite(BaseRequest[Invitation], frozen=True, tag="invite"):
    """What an invite is to. It needs no `hello`, even on a members-only server."""

    invite: str  # It may be the whole link.


class JoinClub(BaseRequest[InClub], frozen=True, tag="join_club"):
    invite: str  # It may be the whole link.


class LeaveClub(BaseRequest[Ok], frozen=True, tag="leave_club"):
    club: str


class GetClub(BaseRequest[ClubView], frozen=True, tag="club"):
    club: str
    season: Number | None = None  # By default, the current one.


class ListClubs(BaseRequest[ClubList], frozen=True, tag="clubs"):
    pass


class Schedule(NewTournament, BaseRequest[Scheduled], frozen=True, kw_only=True, tag="schedule"):
    """A tournament each week. It needs `club`, and takes no `starts_at`."""

    weekday: str
    time: str
    zone: str


class SkipWeek(BaseRequest[Ok], frozen=True, tag="skip_week"):
    club: str
    schedule: str
    day: str  # The date of that week's start, in the schedule's zone.
    skip: bool = True


class EndSchedule(BaseRequest[Ok], frozen=True, tag="end_schedule"):
    club: str
    schedule: str


class SetOfficer(BaseRequest[Ok], frozen=True, tag="set_officer"):
    club: str
    player: str
    officer: bool = True


class RemoveMember(BaseRequest[ClubInvite], frozen=True, tag="remove_member"):
    """It also replaces the invite, which that member may know."""

    club: str
    player: str


class NewInvite(BaseRequest[ClubInvite], frozen=True, tag="new_invite"):
    club: str


class NewSeason(BaseRequest[Ok], frozen=True, tag="new_season"):
    club: str
    season: Number | None = None  # The new one's number. With it, a resend starts nothing more.


class EditClub(BaseRequest[Ok], frozen=True, tag="edit_club"):
    club: str
    name: str | None = None
    # Only each member's best so many tournaments count for this season. With 0, all do.
    best: Annotated[int, Meta(ge=0, le=1000)] | None = None


OfficerRequest: TypeAlias = (
    SkipWeek | EndSchedule | SetOfficer | RemoveMember | NewInvite | NewSeason | EditClub
)
ClubRequest: TypeAlias = (
    CreateClub | JoinClub | LeaveClub | GetClub | ListClubs | Schedule | OfficerRequest
)
