"""Which deals are secret even after a race on them, because somebody else may still play them.

While a deal is sealed, nobody is given its seed, its cards, its proof or any player's moves. A room
cannot know when a seal is lifted, so it keeps the secret for as long as it lasts. Everything that
is read after the race asks `hosting/seals.py`, which does know.
"""

from typing import TypeAlias

from msgspec import Struct

from samedeal_protocol.records import Record
from samedeal_server.room.journal import Dealt


class DailySeal(Struct, frozen=True):
    game: str
    day: str


class TournamentSeal(Struct, frozen=True):
    code: str
    deal: int


Seal: TypeAlias = DailySeal | TournamentSeal


def seal_of(race: Dealt | Record) -> Seal | None:
    """The seal on the deal of this running or finished race, whether or not it has been lifted."""
    if race.tournament and race.deal_number:
        return TournamentSeal(race.tournament, race.deal_number)
    return DailySeal(race.game, race.daily) if race.daily else None
