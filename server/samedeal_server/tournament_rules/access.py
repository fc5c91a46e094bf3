"""Who can still play which deal. Both secrecy and the points depend on it."""

from samedeal_server.tournament_rules.state import Person, State
from samedeal_server.tournament_rules.tournament import Tournament


def holds_seat(tournament: Tournament, person: Person) -> bool:
    """Whoever has played keeps their seat, because their results stay in the table."""
    return person.status in ("entered", "out") or person.id in tournament.has_played


def seats_taken(tournament: Tournament) -> int:
    return sum(holds_seat(tournament, person) for person in tournament.people.values())


def playable(tournament: Tournament, person: Person) -> list[int]:
    """The deals at which this person could begin an attempt alone now."""
    state = tournament.state
    if person.status != "entered" or state.closed or state.started_ms is None:
        return []
    return [
        deal
        for deal in state.numbers
        if person.id not in tournament.attempts[deal] and _is_open_alone(state, deal)
    ]


def can_still_play(tournament: Tournament, person: Person, deal: int) -> bool:
    """Whether the person may yet have a result on it. One who withdrew could enter again."""
    if attempt := tournament.attempts[deal].get(person.id):
        return not attempt.ended
    if person.out or _never_returns(tournament, person):
        return False
    return takes_attempts(tournament.state, deal)


def takes_attempts(state: State, deal: int) -> bool:
    """Whether an attempt at the deal can begin, now or later."""
    if state.closed or deal in state.unsealed:
        return False
    return deal > len(state.rounds) or state.rounds[deal - 1].make_up


def is_awaited(tournament: Tournament, deal: int) -> bool:
    """Whether somebody who has no attempt at the deal could begin one. That may be a newcomer.

    Whoever has withdrawn could enter again, and whoever is disqualified could be reinstated.
    """
    state, attempts = tournament.state, tournament.attempts[deal]
    if not takes_attempts(state, deal):
        return False
    if state.seats_taken < state.rules.seats:
        return True
    return any(
        person.id not in attempts
        and holds_seat(tournament, person)
        and not _never_returns(tournament, person)
        for person in tournament.entrants()
    )


def deals_left(tournament: Tournament, person: Person) -> list[int]:
    """The deals that this entrant has not begun, and could begin now or later."""
    state, attempts = tournament.state, tournament.attempts
    return [n for n in state.numbers if person.id not in attempts[n] and takes_attempts(state, n)]


def _never_returns(tournament: Tournament, person: Person) -> bool:
    return person.deleted or tournament.bars_as_bot(person)


def _is_open_alone(state: State, deal: int) -> bool:
    round_is_over = deal <= len(state.rounds) and state.rounds[deal - 1].ended_ms is not None
    return (state.rules.format == "anytime" or round_is_over) and takes_attempts(state, deal)
