"""What a client may ask. On the wire each also has the `id` that its reply repeats."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from samedeal_protocol.casting import Shown
from samedeal_protocol.deals import DealKind, Grade

MAX_SEATS = 100
MAX_LIMIT_S = 24 * 3600
MAX_COUNTDOWN_S = 60
MIN_TOKEN_LENGTH = 32
MAX_PAGE_ROWS = 100
MAX_DEVICE_NAME_LENGTH = 40
MAX_ENTRANTS = 1000
MAX_DEALS = 20
MAX_OPEN_S = 31 * 24 * 3600
MAX_BREAK_S = 3600
MAX_TITLE_LENGTH = 60
MAX_REASON_LENGTH = 200

Boards = Literal["safe", "live"]
Strength = Literal["easy", "medium", "hard"]
Period = Literal["day", "week", "month", "all", "ratings"]
League = Literal["people", "bots"]
Format = Literal["anytime", "rounds", "knockout"]

_DealNumber = Annotated[int, Meta(ge=1, le=MAX_DEALS)]
_Number = Annotated[int, Meta(ge=1, le=2**31)]
_OpenSeconds = Annotated[int, Meta(ge=0, le=MAX_OPEN_S)]
_BreakSeconds = Annotated[int, Meta(ge=0, le=MAX_BREAK_S)]


class _Request(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag=str.lower):
    # Defaults stay off the wire, so that an older server is sent only what it knows.
    pass


class Hello(_Request, frozen=True):
    name: str | None = None
    token: str | None = None
    bot: bool = False
    code: str | None = None  # A link code or a recovery key, which earns this device a token.
    invite: str | None = None  # A members-only server needs one to register a player.


class Create(_Request, frozen=True):
    game: str
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 2
    deal: DealKind | None = None
    seed: Annotated[str, Meta(min_length=1, max_length=256)] | None = None
    limit_s: Annotated[int, Meta(ge=1, le=MAX_LIMIT_S)] = 900
    countdown_s: Annotated[int, Meta(ge=0, le=MAX_COUNTDOWN_S)] = 3
    undo: bool = True
    private: bool = False
    boards: Boards = "safe"
    # The same key from the same player gives the same room, so a lost reply can be retried.
    key: Annotated[str, Meta(max_length=64)] | None = None
    grade: Grade | None = None
    bots: tuple[Strength, ...] = ()  # House bots to seat. They count among `seats`.
    from_race: str | None = None  # An open record: its deal again, with its players as ghosts.
    day: str | None = None  # A past daily, as practice.
    # One seat, with hints and undo and no clock. It starts at once, and counts for nothing.
    practice: bool = False
    # With `practice` and `from_race`: begin where `player` stood before the move of this number.
    from_move: _Number | None = None
    player: str | None = None  # The caller, by default.
    sit: bool = True  # Otherwise the host takes no seat, and this connection watches the room.


class Join(_Request, frozen=True):
    room: str


class Ready(_Request, frozen=True):
    """In a finished room this asks for a rematch."""

    room: str
    ready: bool = True
    # How many races the room had finished, as the client knew it. A resent `ready` from before
    # a race then cannot pass for a wish to play another.
    races: int | None = None


class Start(_Request, frozen=True):
    room: str
    races: int | None = None  # As in Ready.


class Remove(_Request, frozen=True):
    room: str
    player: str
    removed: bool = True  # Otherwise an earlier removal is taken back.


class AddBot(_Request, frozen=True, tag="add_bot"):
    room: str
    strength: Strength = "medium"


class Watch(_Request, frozen=True):
    room: str


class Leave(_Request, frozen=True):
    room: str


class MakeMove(_Request, frozen=True, tag="move"):
    race: str
    seq: int
    move: str


class GetBoard(_Request, frozen=True, tag="board"):
    race: str


class Done(_Request, frozen=True):
    race: str


class Claim(_Request, frozen=True):
    """From a player who has finished: end the seats of those who are away, if nobody else plays."""

    race: str


class ListRooms(_Request, frozen=True, tag="rooms"):
    pass


class Ping(_Request, frozen=True):
    """Its reply comes after every event that earlier requests caused."""


class GetRecord(_Request, frozen=True, tag="record"):
    race: str


class Analyse(_Request, frozen=True):
    """Its reply can take seconds, and later requests do not wait for it."""

    race: str
    player: str | None = None  # The caller, by default.


class GetReview(_Request, frozen=True, tag="review"):
    """As with `analyse`, later requests do not wait for its reply."""

    race: str
    player: str | None = None


class GetHint(_Request, frozen=True, tag="hint"):
    """For a practice game, after the moves sent so far. Later requests do not wait for it."""

    race: str


class Daily(_Request, frozen=True):
    game: str
    day: str | None = None  # Pins the day, so that a resend after midnight starts nothing new.


class GetDailies(_Request, frozen=True, tag="dailies"):
    day: str | None = None


class GetLeaderboard(_Request, frozen=True, tag="leaderboard"):
    game: str
    period: Period = "day"
    day: str | None = None  # The day, or one in the week or month. Today by default.
    board: League = "people"
    cursor: str | None = None
    around: str | None = None  # A player's id or name.
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE_ROWS)] = 50
    club: str | None = None  # Only its members, ranked among themselves. The caller must be one.


class Subscribe(_Request, frozen=True):
    """To the top of today's leaderboard."""

    game: str


class Unsubscribe(_Request, frozen=True):
    game: str


class Quick(_Request, frozen=True):
    """Wait for a rival, for as long as this connection lasts."""

    game: str


class Unqueue(_Request, frozen=True):
    pass


class GetProfile(_Request, frozen=True, tag="profile"):
    player: str | None = None  # An id or a name. The caller, by default.


class GetHistory(_Request, frozen=True, tag="history"):
    player: str | None = None
    cursor: str | None = None
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE_ROWS)] = 20


class NewLinkCode(_Request, frozen=True, tag="link"):
    pass


class NewRecoveryKey(_Request, frozen=True, tag="recovery"):
    """It replaces the earlier one."""


class ListDevices(_Request, frozen=True, tag="devices"):
    pass


class NameDevice(_Request, frozen=True, tag="name_device"):
    """Label this connection's device in the player's list of devices."""

    name: Annotated[str, Meta(max_length=MAX_DEVICE_NAME_LENGTH)]


class Revoke(_Request, frozen=True):
    device: str | None = None  # By default, every device but this one.


class DeleteAccount(_Request, frozen=True, tag="delete_account"):
    name: str  # The account's own, as a confirmation.


class NewTournament(_Request, frozen=True):
    """The fields that `create_tournament` and `schedule` share. It is not a request by itself."""

    name: str
    game: str
    format: Format
    deals: _DealNumber | None = None  # By default 3, or 6 in a knockout.
    seats: Annotated[int, Meta(ge=2, le=MAX_ENTRANTS)] = MAX_ENTRANTS
    starts_at: str | None = None  # ISO 8601, with an offset.
    open_s: _OpenSeconds | None = None  # By default a week for `anytime`, and else 0.
    break_s: _BreakSeconds = 30
    blind: bool = False
    allow_bots: bool = False
    grade: Grade | None = None
    limit_s: Annotated[int, Meta(ge=1, le=MAX_LIMIT_S)] = 900
    countdown_s: Annotated[int, Meta(ge=0, le=MAX_COUNTDOWN_S)] = 3
    undo: bool = True
    private: bool | None = None  # By default, a club's is private and any other is not.
    key: Annotated[str, Meta(max_length=64)] | None = None  # As in Create.
    bots: tuple[Strength, ...] = ()  # House bots to enter. They count among `seats`.
    club: str | None = None  # Only its members may enter, and it counts for its season.


class CreateTournament(NewTournament, frozen=True, tag="create_tournament"):
    pass


class Enter(_Request, frozen=True):
    tournament: str


class Withdraw(_Request, frozen=True):
    tournament: str


class NextDeal(_Request, frozen=True, tag="next_deal"):
    """Resume the attempt that is in play, or begin one."""

    tournament: str
    deal: _DealNumber | None = None  # By default, the first that is open to the player.


class GetTournament(_Request, frozen=True, tag="tournament"):
    tournament: str
    cursor: str | None = None
    around: str | None = None  # A player's id or name.
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE_ROWS)] = 50


class ListTournaments(_Request, frozen=True, tag="tournaments"):
    pass


class Follow(_Request, frozen=True):
    tournament: str


class Unfollow(_Request, frozen=True):
    tournament: str


class StartRound(_Request, frozen=True, tag="start_round"):
    tournament: str
    round: _DealNumber | None = None  # With it, a resend starts nothing more.


class EndRound(_Request, frozen=True, tag="end_round"):
    tournament: str
    round: _DealNumber | None = None  # With it, a resend ends nothing more.


class EditTournament(_Request, frozen=True, tag="edit_tournament"):
    tournament: str
    name: str | None = None
    starts_at: str | None = None
    break_s: _BreakSeconds | None = None
    open_s: _OpenSeconds | None = None


class CloseTournament(_Request, frozen=True, tag="close_tournament"):
    tournament: str


class Disqualify(_Request, frozen=True):
    tournament: str
    player: str  # An id or a name.
    reason: str | None = None


class Reinstate(_Request, frozen=True):
    tournament: str
    player: str
    reason: str | None = None


class EnterBot(_Request, frozen=True, tag="enter_bot"):
    """Enter a house bot."""

    tournament: str
    strength: Strength = "medium"


class InRoomOrTournament(_Request, frozen=True, kw_only=True):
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


class CreateClub(_Request, frozen=True, tag="create_club"):
    name: str
    key: Annotated[str, Meta(max_length=64)] | None = None  # As in Create.


class JoinClub(_Request, frozen=True, tag="join_club"):
    invite: str  # It may be the whole link.


class LeaveClub(_Request, frozen=True, tag="leave_club"):
    club: str


class GetClub(_Request, frozen=True, tag="club"):
    club: str
    season: _Number | None = None  # By default, the current one.


class ListClubs(_Request, frozen=True, tag="clubs"):
    pass


class Schedule(NewTournament, frozen=True, kw_only=True, tag="schedule"):
    """A tournament each week. It needs `club`, and takes no `starts_at`."""

    weekday: str
    time: str
    zone: str


class SkipWeek(_Request, frozen=True, tag="skip_week"):
    club: str
    schedule: str
    day: str  # The date of that week's start, in the schedule's zone.
    skip: bool = True


class EndSchedule(_Request, frozen=True, tag="end_schedule"):
    club: str
    schedule: str


class SetOfficer(_Request, frozen=True, tag="set_officer"):
    club: str
    player: str
    officer: bool = True


class RemoveMember(_Request, frozen=True, tag="remove_member"):
    """It also replaces the invite, which that member may know."""

    club: str
    player: str


class NewInvite(_Request, frozen=True, tag="new_invite"):
    club: str


class NewSeason(_Request, frozen=True, tag="new_season"):
    club: str
    season: _Number | None = None  # The new one's number. With it, a resend starts nothing more.


class EditClub(_Request, frozen=True, tag="edit_club"):
    club: str
    name: str | None = None
    # Only each member's best so many tournaments count for this season. With 0, all do.
    best: Annotated[int, Meta(ge=0, le=1000)] | None = None


class Report(_Request, frozen=True):
    """Tell the moderators of a player's result in a race or, without one, of their name."""

    player: str
    race: str | None = None
    reason: str = ""
    # With one of these, the report is of what the player has said there.
    room: str | None = None
    tournament: str | None = None


class GetModeration(_Request, frozen=True, tag="moderation"):
    pass


class Void(_Request, frozen=True):
    race: str
    player: str | None = None  # By default, every result of the race.
    reason: str = ""


class Rename(_Request, frozen=True):
    player: str
    name: str
    reason: str = ""


class Ban(_Request, frozen=True):
    player: str
    reason: str = ""


class Dismiss(_Request, frozen=True):
    """Close the reports and the flag of a result or, without a race, the reports of a name."""

    player: str
    race: str | None = None
    reason: str = ""


class UndoAction(_Request, frozen=True, tag="undo_action"):
    action: _Number  # From the moderators' log.
    reason: str = ""


class GetQrCode(_Request, frozen=True, tag="qr"):
    text: Annotated[str, Meta(min_length=1, max_length=200)]


RoomRequest: TypeAlias = Join | Ready | Start | Remove | AddBot | Watch | Leave
RaceRequest: TypeAlias = MakeMove | GetBoard | Done | Claim
Query: TypeAlias = (
    ListRooms
    | GetRecord
    | GetDailies
    | GetLeaderboard
    | GetProfile
    | GetHistory
    | GetTournament
    | ListTournaments
)
StaffRequest: TypeAlias = Appoint | Silence | SetOverlay
OfficialRequest: TypeAlias = (
    StartRound
    | EndRound
    | EditTournament
    | CloseTournament
    | Disqualify
    | Reinstate
    | EnterBot
    | StaffRequest
)
TournamentRequest: TypeAlias = (
    CreateTournament | Enter | Withdraw | NextDeal | Follow | Unfollow | OfficialRequest
)
OfficerRequest: TypeAlias = (
    SkipWeek | EndSchedule | SetOfficer | RemoveMember | NewInvite | NewSeason | EditClub
)
ClubRequest: TypeAlias = (
    CreateClub | JoinClub | LeaveClub | GetClub | ListClubs | Schedule | OfficerRequest
)
ModeratorRequest: TypeAlias = GetModeration | Void | Rename | Ban | Dismiss | UndoAction
LiveBoardRequest: TypeAlias = Subscribe | Unsubscribe
QuickRequest: TypeAlias = Quick | Unqueue
AccountRequest: TypeAlias = (
    NewLinkCode | NewRecoveryKey | ListDevices | NameDevice | Revoke | DeleteAccount
)
Request: TypeAlias = (
    Hello
    | Ping
    | Create
    | Analyse
    | GetReview
    | GetHint
    | RoomRequest
    | RaceRequest
    | Query
    | Daily
    | LiveBoardRequest
    | QuickRequest
    | AccountRequest
    | TournamentRequest
    | ClubRequest
    | Say
    | Report
    | ModeratorRequest
    | GetQrCode
)
