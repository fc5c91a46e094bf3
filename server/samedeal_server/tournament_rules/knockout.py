"""Who goes through to a knockout's next round."""

import math
from itertools import count

from samedeal_server.tournament_rules.state import Person
from samedeal_server.tournament_rules.tournament import Tournament


def how_many_go_through(players: int, deals_left: int) -> int:
    """So that about the same share drops out each round, and the final has two.

    That is ceil(2 (m / 2) ^ ((k - 2) / (k - 1))) for m players and k deals. Both sides are raised
    to the power of k - 1 here, because rounding could put a whole number just above itself.
    """
    least = 2 * players ** (deals_left - 2)
    return min(players - 1, next(n for n in count(2) if n ** (deals_left - 1) >= least))


def cut(tournament: Tournament) -> bool:
    """Put out the last-placed of the round that has just ended. False if no round can follow."""
    state, people = tournament.state, tournament.people
    round, seated = state.rounds[-1], tournament.attempts[len(state.rounds)]
    deals_left = state.rules.deals - len(state.rounds) + 1
    if len(seated) <= 2 or deals_left == 1:
        return False
    still_in = sum(people[player].status == "entered" for player in seated)
    round.through = how_many_go_through(still_in, deals_left) if still_in > 2 else 2
    round.withdrawn = [player for player in seated if people[player].status == "withdrawn"]
    return draw_line(tournament) >= 2


def draw_line(tournament: Tournament) -> int:
    """Decide who is through from the latest round, and return how many are.

    It is done again until the next round starts, so a place that a correction frees is filled.
    Whoever has no result, or had withdrawn by the cut, takes no place.
    """
    state, people = tournament.state, tournament.people
    round, deal = state.rounds[-1], len(state.rounds)
    withdrawn = set(round.withdrawn)
    merits = {p: merit for p, merit in tournament.merits[deal].items() if p not in withdrawn}
    standing = sorted(merit for p, merit in merits.items() if people[p].status != "disqualified")
    line = standing[round.through - 1] if len(standing) >= round.through else math.inf
    for player in tournament.attempts[deal]:
        out = player not in merits or merits[player] > line
        if people[player].out != out:
            people[player].out = out
            tournament.save(people[player])
    return sum(merit <= line for merit in standing)


def final_round(tournament: Tournament) -> int | None:
    """The round in which the last two meet, once that is known. Ties can leave it without one."""
    state, latest = tournament.state, len(tournament.state.rounds)
    if state.rules.format != "knockout" or not latest:
        return None
    if len(tournament.attempts[latest]) == 2:
        return latest
    in_break = state.round_in_play is None and not state.closed
    return latest + 1 if in_break and len(tournament.active()) == 2 else None


def drop_absent(tournament: Tournament) -> None:
    """Whoever sits a round out cannot come back for a later one."""
    for person in tournament.entrants():
        if person.status != "entered" and not person.out:
            person.out = True
            tournament.save(person)


def went_on_without(tournament: Tournament, person: Person) -> bool:
    """Whether a round has begun without this person, in a knockout that is still being played."""
    state = tournament.state
    if not person.out or state.closed or not state.rounds:
        return False
    return person.id not in tournament.attempts[len(state.rounds)]
