"""What a tournament has decided, and its rooms have yet to carry out.

The orders follow from what is stored, so one that a crash loses is given again.
"""

from collections.abc import Iterable
from typing import NamedTuple

from samedeal_server.room.step import EndSeat
from samedeal_server.tournament_rules.state import Person, State
from samedeal_server.tournament_rules.tournament import Tournament


class SeatOrder(NamedTuple):
    room: str
    race: str
    command: EndSeat


def heats_to_stop(state: State) -> list[str]:
    """The rooms of a round that an official has ended, until all of them have closed."""
    round = state.round_in_play
    return round.rooms.copy() if round and round.cut_short else []


def seats_to_end(tournament: Tournament) -> list[SeatOrder]:
    """Whoever is no longer entered plays no further, whatever the cause."""
    orders, ended = [], tournament.state.ended_seats
    for player, attempts in tournament.in_play.items():
        person = tournament.people[player]
        disqualified = person.status == "disqualified"
        for attempt in attempts.values():
            confirmed = ended.get(attempt.race, {}).get(player)
            if confirmed != disqualified and (person.status != "entered" or confirmed):
                command = EndSeat(player, _why_ended(tournament, person), disqualified)
                orders.append(SeatOrder(attempt.room, attempt.race, command))
    return orders


def confirm(tournament: Tournament, orders: Iterable[SeatOrder]) -> None:
    """Their rooms have carried these out."""
    for _, race, command in orders:
        tournament.state.ended_seats.setdefault(race, {})[command.player] = command.disqualified


def forget_closed(tournament: Tournament) -> None:
    state = tournament.state
    if state.ended_seats:
        running = {attempt.race for own in tournament.in_play.values() for attempt in own.values()}
        state.ended_seats = {r: seats for r, seats in state.ended_seats.items() if r in running}


def _why_ended(tournament: Tournament, person: Person) -> str:
    state = tournament.state
    if person.status != "disqualified":
        return f"You are no longer entered for {state.name}"
    if tournament.bars_as_bot(person):
        return f"You were disqualified from {state.name}, which is not open to bots"
    rulings = (a for a in reversed(state.log) if (a.request, a.player) == ("disqualify", person.id))
    reason = next((ruling.reason for ruling in rulings), None)
    return f"You were disqualified from {state.name}" + (f": {reason}" if reason else "")
