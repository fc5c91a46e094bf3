"""Clubs, as the server reports them."""

from msgspec import Struct

from samedeal_protocol.requests import Format
from samedeal_protocol.tournaments import TournamentSummary


class InClub(Struct, frozen=True):
    club: str


class ClubInvite(Struct, frozen=True):
    club: str
    invite: str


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
    # The unfinished ones with the soonest first, then the latest that were played.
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
