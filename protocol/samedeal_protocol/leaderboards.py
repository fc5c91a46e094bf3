"""Dailies, leaderboards and profiles, as the server reports them."""

from typing import Literal

from msgspec import Struct

from samedeal_protocol.requests import League, Period
from samedeal_protocol.seat import Status

RaceKind = Literal["race", "rated", "daily", "practice"]


class Leader(Struct, frozen=True, omit_defaults=True):
    """A row of a leaderboard. On a day's board it is also a standings row."""

    player: str
    name: str  # Empty once the account is deleted.
    bot: bool
    rank: int
    points: int  # On the ratings board, the rating.
    played: int
    wins: int
    # Only on a day's board.
    score: int | None = None
    time_ms: int | None = None
    move_count: int | None = None
    status: Status | None = None
    race: str | None = None
    flagged: bool = False  # Played at a pace that no person can keep.


class Leaderboard(Struct, frozen=True, kw_only=True):
    game: str
    period: Period
    day: str
    span: str  # `2026-12-25`, `2026-W52`, `2026-12`, `all` or `ratings`.
    board: League
    total: int
    rows: list[Leader]
    next: str | None  # Cursors.
    previous: str | None
    mine: Leader | None  # The row of the player in `around`, or else the caller's.
    unranked: str | None  # A sentence, when that player has no row here.


class BotMark(Struct, frozen=True):
    """A house bot's result on a daily, at its usual pace. It is on no board."""

    player: str
    name: str
    score: int
    time_ms: int
    status: Status
    points: int


class DailyStatus(Struct, frozen=True, kw_only=True):
    game: str
    sealed: bool
    total: int  # People on its board.
    first_day: str  # The oldest in the archive.
    dealt: bool = True  # False for a past day that had no deal.
    marks: list[BotMark] = []  # The weakest bot first.
    # The rest is about the caller.
    attempt: Literal["none", "playing", "ended"] = "none"
    race: str | None = None
    mine: Leader | None = None
    streak: int = 0
    share: str | None = None  # The result, to paste into a chat. It gives no card away.
    running_day: str | None = None  # An earlier day whose attempt is still in play.


class Dailies(Struct, frozen=True):
    day: str
    today: str
    resets_at: str  # The next midnight UTC.
    resets_in_ms: int
    limit_s: int
    games: list[DailyStatus]


class Best(Struct, frozen=True):
    race: str
    score: int
    time_ms: int
    status: Status


class RatingPoint(Struct, frozen=True):
    at: str
    rating: int  # After the rated race that ended then.


class DailyScore(Struct, frozen=True):
    day: str
    score: int
    time_ms: int
    points: int


class Rival(Struct, frozen=True):
    """How often the profile's player finished above, below and level with this one."""

    player: str
    name: str
    bot: bool
    wins: int
    losses: int
    ties: int


class GameProfile(Struct, frozen=True, kw_only=True):
    game: str
    played: int
    solved: int
    best: Best | None
    rating: int | None
    rated_races: int
    streak: int  # Dailies on consecutive UTC days, up to today or yesterday.
    longest_streak: int
    # Of races with rivals: first places that were unshared, lower places, and shared first places.
    wins: int = 0
    losses: int = 0
    ties: int = 0
    ratings: list[RatingPoint] = []  # The last 100, oldest first.
    dailies: list[DailyScore] = []  # The last 60, oldest first.


class Profile(Struct, frozen=True):
    player: str
    name: str
    bot: bool
    since: str
    games: list[GameProfile]
    rivals: list[Rival] = []  # The 20 who were met most in the last 1,000 races with rivals.


class PastRace(Struct, frozen=True):
    race: str
    game: str
    kind: RaceKind
    ended_at: str
    entrants: int
    rank: int
    score: int
    time_ms: int
    move_count: int
    status: Status
    flagged: bool
    voided: bool
    rating_change: int | None
    day: str | None = None  # This, `day_rank` and `day_total` are set only for a daily.
    sealed: bool = False  # Its record cannot be had yet.
    day_rank: int | None = None  # On that day's board, which for a flagged result is the bots'.
    day_total: int | None = None  # How many rows that board has.
    tournament: str | None = None


class History(Struct, frozen=True):
    player: str
    name: str
    races: list[PastRace]  # Newest first.
    next: str | None
