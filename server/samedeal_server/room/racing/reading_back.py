"""Makes a race again from what was stored: an open one's journal, or a finished one's record."""

from collections.abc import Generator, Mapping, Sequence
from itertools import islice

from samedeal_protocol.deals import Deal
from samedeal_protocol.messages.base import Player
from samedeal_protocol.moves import Move
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.seat import Seat
from samedeal_server.base.now import Now
from samedeal_server.room.journal import Dealt, Entry, Played, Quit
from samedeal_server.room.policy import Policy
from samedeal_server.room.racing.race import PRACTICE_KEPT_MS, Race

_REPLAYED_AT_ONCE = 5000  # So many of a journal's entries take a few milliseconds.


def from_journal(
    entries: Sequence[Entry], now: Now, starts: Mapping[int, int] | None, policy: Policy
) -> Generator[None, None, Race]:
    """Replay an open race, with a pause after each part. Its clock has run on meanwhile.

    A process that ran the race before knows its `starts`. Another has only the wall clock.
    """
    dealt, last = entries[0], entries[-1]
    if not isinstance(dealt, Dealt):
        raise ValueError("the journal does not start with a deal")
    if starts:
        starts_at = starts[max(number for number in starts if number < len(entries))]
    else:
        starts_at = now.steady_ms - last.ms - max(0, now.wall_ms - last.wall_ms)
    race = Race(dealt, starts_at, policy)
    played: dict[str, tuple[list[Move], list[int]]] = {id: ([], []) for id in race.seats}

    credits = race.credits

    def replay(player: str) -> Seat:
        race.seats[player].replay(*played.pop(player))
        return race.seats[player]

    for entry in islice(entries, 1, None):
        if type(entry) is Played:
            moves, times = played[entry.player]
            if entry.credit_ms:
                credits[entry.player] = credits.get(entry.player, 0) + entry.credit_ms
            moves.append(entry.move)
            times.append(entry.ms - credits.get(entry.player, 0))
        elif type(entry) is Quit:
            race.end_seat(replay(entry.player), entry)
        race.count_entry(entry.ms)
        if type(entry) is Quit or race.entries % _REPLAYED_AT_ONCE == 0:
            yield
    for player in tuple(played):
        replay(player)
        yield
    race.begun = now.steady_ms >= starts_at
    if race.untimed and len(entries) > 1:
        race.ends_at = starts_at + race.last_ms + PRACTICE_KEPT_MS
    return race


def from_record(record: Record, policy: Policy) -> Race:
    """A finished race. Each seat is as it was dealt until it is given to `restore`."""
    deal = Deal(record.deal, record.seed, record.cards, record.proof, record.grade)
    entrants = [Player(p.player, p.name, p.bot) for p in record.players]
    dealt = Dealt(
        ms=0,
        wall_ms=0,
        race=record.race,
        game=record.game,
        undo=record.undo,
        limit_s=record.limit_s,
        deal=deal,
        entrants=entrants,
        known=record.known_deal,
        daily=record.daily,
        tournament=record.tournament,
        deal_number=record.deal_number,
    )
    race = Race(dealt, 0, policy)
    race.begun, race.rated, race.unrated = True, record.rated, record.unrated
    race.called_off = record.called_off
    return race


def restore(race: Race, recorded: RecordedSeat, moves: Sequence[tuple[int, Move]]) -> None:
    """Replay one seat of a finished race."""
    seat = race.seats[recorded.player]
    seat.replay([move for _, move in moves], [ms for ms, _ in moves])
    seat.status, seat.stuck = recorded.status, False
    race.credits[recorded.player] = recorded.credit_ms
