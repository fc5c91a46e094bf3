"""Who goes through to a knockout's next round."""

from itertools import count

from samedeal_server.tournament.state import SCORE_WEIGHT, Attempt, Tournament


def how_many_go_through(players: int, deals_left: int) -> int:
    """So that about the same share drops out each round, and the final has two.

    That is ceil(2 (m / 2) ^ ((k - 2) / (k - 1))) for m players and k deals. Both sides are raised
    to the power of k - 1 here, because rounding could put a whole number just above itself.
    """
    least = 2 * players ** (deals_left - 2)
    return min(players - 1, next(n for n in count(2) if n ** (deals_left - 1) >= least))


def cut(tournament: Tournament) -> bool:
    """Put out the last-placed of the round that has just ended. False if that was the final."""
    deal, people = len(tournament.state.rounds), tournament.people
    attempts = tournament.attempts[deal].values()
    merits = sorted(_merit(a) for a in attempts if people[a.player].status != "disqualified")
    deals_left = tournament.state.rules.deals - deal + 1
    if len(attempts) <= 2 or len(merits) < 2 or deals_left == 1:
        return False
    last_through = merits[max(2, how_many_go_through(len(merits), deals_left)) - 1]
    for attempt in attempts:
        if _merit(attempt) > last_through:
            people[attempt.player].out = True
            tournament.save(people[attempt.player])
    return True


def drop_absent(tournament: Tournament) -> None:
    """Whoever sits a round out cannot come back for a later one."""
    for person in tournament.entrants():
        if person.status != "entered" and not person.out:
            person.out = True
            tournament.save(person)


def _merit(attempt: Attempt) -> int:
    return attempt.result.merit if attempt.result else SCORE_WEIGHT
