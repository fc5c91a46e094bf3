"""What is stored of a tournament. These shapes are on disk: add to them only with defaults."""

from typing import Literal

from msgspec import Struct

from samedeal_protocol.deals import Grade
from samedeal_protocol.messages.base import BANNED_NAME, DELETED_NAME, Player
from samedeal_protocol.messages.chat import Overlay
from samedeal_protocol.messages.tournaments import EntrantStatus, Format, TournamentPhase
from samedeal_protocol.seat import Status

_LOGGED = 200
_RULINGS = ("disqualify", "reinstate", "void", "unvoid", "ban", "unban", "bot", "withdraw")
SCORE_WEIGHT = 1 << 36  # It is far above all that the times of twenty deals can add up to.


class Rules(Struct, frozen=True, kw_only=True):
    """The options that cannot be edited."""

    game: str
    format: Format
    deals: int
    seats: int
    blind: bool
    allow_bots: bool
    grade: Grade | None
    limit_s: int
    countdown_s: int
    undo: bool
    private: bool


class Round(Struct):
    started_ms: int
    rooms: list[str]
    # Whoever missed it may play its deal alone. That is fixed at its start, because otherwise its
    # spectators may be shown the cards.
    make_up: bool
    ended_ms: int | None = None
    cut_short: bool = False  # An official has ended it, though its rooms may not have heard yet.
    # These two are fixed at a knockout's cut: how many go through, and who had withdrawn by then.
    through: int = 0
    withdrawn: list[str] = []
    ended_by: str | None = None  # The official who cut it short.


class Action(Struct, frozen=True):
    """Something that an official did or, with `by` empty, a moderator or the server."""

    number: int
    at_ms: int
    by: str
    request: str
    words: str  # What follows the official's name. `{player}` stands for the name of `player`.
    player: str | None = None
    reason: str | None = None


class State(Struct, kw_only=True):
    """Everything but the people and their attempts. All times are on the wall clock."""

    code: str
    name: str
    organiser: str
    rules: Rules
    created_ms: int
    starts_at_ms: int | None
    open_s: int
    break_s: int
    commitments: list[str] = []  # One for each deal that has been made so far.
    deal_by_ms: int = 0  # If deals are still missing then, whoever was making them has gone.
    started_ms: int | None = None
    rounds: list[Round] = []
    closed_ms: int | None = None  # From then on, no attempt begins.
    finished_ms: int | None = None
    unsealed: list[int] = []  # Nobody can begin one of these deals, whatever else changes.
    seats_taken: int = 0  # It is kept here so that a list of tournaments need not read the people.
    officials: list[str] = []
    log: list[Action] = []
    club: str | None = None
    week: str | None = None  # If a schedule made it: that schedule's code, a dash and the date.
    casters: list[str] = []
    ever_casters: list[str] = []  # They may have seen its cards, so they can never enter.
    silenced: list[str] = []
    overlay: Overlay | None = None
    short_of_players: bool = False  # Its next round cannot start by itself until somebody enters.
    call_off_ms: int | None = None  # It is set while nobody is left who could start it.
    # The seats in play that their rooms have confirmed as ended, by race and player. Each has
    # whether its room shows it as disqualified.
    ended_seats: dict[str, dict[str, bool]] = {}
    revision: int = 0  # Changes to its calendar event that nothing else here counts.
    named: list[str] = []  # Those whose changes of name its title has followed.
    amendments: int = 0  # Once it has finished, the number of the latest news that it has taken in.
    zone: str = "UTC"  # In which its notices give times.
    reminded_ms: int = 0  # A reminder whose moment is no later than this has been made, or is not.
    sides_played: list[str] = []  # In a challenge, those who are known to have played every deal.
    entry_list: list[str] = []  # If it is empty, anybody may enter.
    min_days: int = 0
    min_races: int = 0
    admitted: list[str] = []  # An official has let them in, whatever those three say.

    def add_to_log(
        self,
        at_ms: int,
        by: str,
        request: str,
        words: str,
        player: str | None = None,
        reason: str | None = None,
    ) -> None:
        number = self.log[-1].number + 1 if self.log else 1
        self.log = [*self.log, Action(number, at_ms, by, request, words, player, reason)]
        if len(self.log) > _LOGGED:
            # No flood of other actions may push out the latest ruling of each kind on a player.
            latest = {(a.player, a.request): a.number for a in self.log if a.request in _RULINGS}
            kept = {*latest.values(), number}
            self.log.remove(next((a for a in self.log if a.number not in kept), self.log[0]))

    @property
    def needs_deals(self) -> bool:
        return not (self.closed or self.has_deal(self.rules.deals))

    def has_deal(self, number: int) -> bool:
        return number <= len(self.commitments)

    @property
    def can_deal_next(self) -> bool:
        """Whether the deal of the next round is made or, with no rounds, the first deal."""
        return self.has_deal(len(self.rounds) + 1)

    @property
    def closed(self) -> bool:
        return self.closed_ms is not None

    @property
    def called_off(self) -> bool:
        return self.closed and self.started_ms is None

    @property
    def phase(self) -> TournamentPhase:
        if self.finished_ms is not None:
            return "finished"
        return "waiting" if self.started_ms is None else "running"

    @property
    def round_in_play(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].ended_ms is None else None

    @property
    def numbers(self) -> range:
        return range(1, self.rules.deals + 1)


def shown_name(name: str, *, banned: bool, deleted: bool) -> str:
    if deleted:
        return DELETED_NAME
    return BANNED_NAME if banned else name


class Person(Struct, gc=False):
    """An entrant, or an official who has not entered."""

    id: str
    name: str
    bot: bool
    banned: bool = False
    deleted: bool = False
    entry: Literal["entered", "withdrawn"] | None = None
    out: bool = False  # Of a knockout.
    disqualified: bool = False
    rank: int | None = None  # It is set once the tournament has finished, as if nobody were banned.
    tied: bool = False  # Somebody else has that rank too.

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.id, player.name, player.bot)

    @property
    def shown_name(self) -> str:
        return shown_name(self.name, banned=self.banned, deleted=self.deleted)

    @property
    def gone(self) -> bool:
        """Whether the account can no longer sign in."""
        return self.banned or self.deleted

    @property
    def status(self) -> EntrantStatus | None:
        if self.entry is None:
            return None
        if self.disqualified or self.banned:
            return "disqualified"
        if self.entry == "withdrawn" or self.deleted:
            return "withdrawn"
        return "out" if self.out else "entered"


class Result(Struct, frozen=True, array_like=True, gc=False):
    score: int
    time_ms: int
    status: Status
    flagged: bool = False

    @property
    def merit(self) -> int:
        """One number that orders results, with the best lowest."""
        return self.time_ms - self.score * SCORE_WEIGHT


class Attempt(Struct, array_like=True, gc=False):
    """A player's one go at a deal."""

    player: str
    deal: int
    room: str
    race: str
    alone: bool  # Otherwise it is a seat in a round.
    ended: bool = False  # Its race has closed.
    # An ended attempt has none if it was not played or was voided, or if its room broke.
    result: Result | None = None
