"""A tournament in memory: its state, people and attempts, and what has yet to be stored."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from samedeal_protocol import GAMES, commitment
from samedeal_protocol.deals import Deal
from samedeal_protocol.messages.base import Player
from samedeal_server.fair_play.findings import Finding
from samedeal_server.room.house import is_house
from samedeal_server.tournament_rules.state import Attempt, Person, State


class Place(NamedTuple):
    room: str
    race: str


# Gives the code and the id for a new room and its race. It may raise Refused.
NewPlace: TypeAlias = Callable[[], Place]

Findings: TypeAlias = dict[tuple[str, str], list[Finding]]  # By race and player.


class NewRoom(NamedTuple):
    place: Place
    deal: int
    players: Sequence[str]
    alone: bool
    holds_everybody: bool = False  # Nobody outside it can still play its deal.


class Unsaved(Struct):
    """What has changed beside the state, and has yet to be stored."""

    people: set[str] = set()
    attempts: list[Attempt] = []
    rooms: list[NewRoom] = []
    deals: dict[int, Deal] = {}
    unsealed: list[int] = []


class Club(NamedTuple):
    """The club that holds a tournament, as it is now."""

    name: str
    members: dict[str, bool]  # Whether each is an officer. The banned are left out.


class Career(NamedTuple):
    """What conditions of entry ask about an account."""

    days: int = 0
    races: int = 0


class Tournament:
    def __init__(self, state: State) -> None:
        self.state = state
        self.people: dict[str, Person] = {}
        self.attempts: dict[int, dict[str, Attempt]] = {deal: {} for deal in state.numbers}
        # The merit of each result, by deal and player. It spares a table a visit to every attempt.
        self.merits: dict[int, dict[str, int]] = {deal: {} for deal in state.numbers}
        self.in_play: dict[str, dict[int, Attempt]] = {}  # Those not ended, by player and deal.
        self.has_played: set[str] = set()
        self.club: Club | None = None
        self.moderators: frozenset[str] = frozenset()  # Only while it `lacks_organiser`.
        self.careers: dict[str, Career] = {}  # Of those whom it is about to be asked about.
        self.findings: Findings = {}  # Of the rows that an official is about to be shown.
        self.unsaved = Unsaved()

    def admits(self, player: str) -> bool:
        return self.club is None or player in self.club.members or is_house(player)

    def bars_as_bot(self, player: Player | Person) -> bool:
        return player.bot and not (self.state.rules.allow_bots or is_house(player.id))

    @property
    def lacks_organiser(self) -> bool:
        """Then the server's moderators organise it."""
        if self.club:
            return not any(self.club.members.values())
        return self.people[self.state.organiser].gone

    def is_organiser(self, player: str) -> bool:
        """A club's tournament is organised by whoever its officers are now."""
        if player in self.moderators:
            return True
        return self.club.members.get(player, False) if self.club else player == self.state.organiser

    def is_official(self, player: str) -> bool:
        return self.is_organiser(player) or (player in self.state.officials and self.admits(player))

    def is_caster(self, player: str) -> bool:
        return player in self.state.casters and self.admits(player)

    def casters(self) -> list[Person]:
        return self._still_here(self.state.casters)

    def officials(self) -> list[Person]:
        """Those who were appointed, and can still act."""
        return self._still_here(self.state.officials)

    def entrants(self) -> Iterator[Person]:
        return (person for person in self.people.values() if person.entry)

    def active(self) -> list[str]:
        """The entrants who are to play on."""
        return [person.id for person in self.people.values() if person.status == "entered"]

    def save(self, person: Person) -> None:
        self.people[person.id] = person
        self.unsaved.people.add(person.id)

    def note(self, attempt: Attempt) -> None:
        """Take in an attempt that is new, or has ended or been voided."""
        player = attempt.player
        self.attempts[attempt.deal][player] = attempt
        self.has_played.add(player)
        if attempt.result:
            self.merits[attempt.deal][player] = attempt.result.merit
        else:
            self.merits[attempt.deal].pop(player, None)
        if not attempt.ended:
            self.in_play.setdefault(player, {})[attempt.deal] = attempt
        elif own := self.in_play.get(player):
            own.pop(attempt.deal, None)
            if not own:
                del self.in_play[player]

    def open_room(self, room: NewRoom) -> None:
        self.unsaved.rooms.append(room)
        for player in room.players:
            attempt = Attempt(player, room.deal, *room.place, room.alone)
            self.note(attempt)
            self.unsaved.attempts.append(attempt)

    def add_deal(self, deal: Deal) -> None:
        state = self.state
        state.commitments.append(commitment(GAMES[state.rules.game], deal.seed, deal.cards))
        self.unsaved.deals[len(state.commitments)] = deal

    def _still_here(self, players: list[str]) -> list[Person]:
        return [self.people[id] for id in players if self.admits(id) and not self.people[id].gone]
