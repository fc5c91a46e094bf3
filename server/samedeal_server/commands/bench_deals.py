"""`samedeal-server bench-deals`, which `samedeal bench` runs for its deals."""

import json
from itertools import count

from samedeal_protocol import Game, find_game
from samedeal_protocol.deals import Deal, Grade
from samedeal_protocol.messages.rooms import MAX_LIMIT_S
from samedeal_server.solvers import STRENGTHS, winnable_deal
from samedeal_server.solvers.paced import house_game


def bench_deals(game: str, grade: Grade, first: int, last: int) -> None:
    """Print a line of JSON for each deal of a fixed series, with the house bots' scores."""
    chosen = find_game(game)
    for number in range(first, last + 1):
        deal = _deal(chosen, grade, number)
        scores = {
            strength: house_game(chosen.name, deal.cards, strength, deal.seed, MAX_LIMIT_S).score
            for strength in STRENGTHS
        }
        print(json.dumps({"number": number, "cards": deal.cards, "scores": scores}), flush=True)


def _deal(game: Game, grade: Grade, number: int) -> Deal:
    tries = (winnable_deal(game, f"bench/{grade}/{number}/{n}", grade) for n in count())
    return next(made.deal for made in tries if made and made.grade == grade)
