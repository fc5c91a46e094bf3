"""A winnable German deal: the stock is put in order while a blind player plays it."""

from math import exp
from random import Random

from samedeal_protocol import Card, Game, Move, Position
from samedeal_protocol.deals import Deal, shuffled_deal
from samedeal_protocol.moves import DRAW
from samedeal_server.solvers import german
from samedeal_server.solvers.players import Planner, play_out

# Deals lean towards this way of playing, so no bot and no judge of a grade may share it.
STEERER = Planner(positions=60, space=1.75, variety=0.4, fade=20)


def steer(game: Game, seed: str, lean: float) -> Deal | None:
    """The deal that this seed gives, if the steerer wins it.

    At each draw, a card that the piles could take is `exp(lean)` times as likely as another.
    """
    shuffled = shuffled_deal(game, seed)
    chance = Random(f"steer/{shuffled.seed}")
    cards, left = list(shuffled.cards[: game.dealt]), list(shuffled.cards[game.dealt :])
    board = Position(game, shuffled.cards).board
    line: list[Move] = []
    while left:
        moves = STEERER.arrange(board)
        for move in moves:
            board.play(move)
        cards.append(_pick(game, left, german.layout_of(board), exp(lean), chance))
        board.play(DRAW, cards[-1])
        line += [*moves, DRAW]

    # Every card now has its place, so the rest is an ordinary game.
    position = Position(game, cards)
    for move in line:
        position.play(move)
    line += play_out(STEERER, position)
    if not position.board.won:
        return None
    return Deal("winnable", shuffled.seed, tuple(cards), tuple(line))


def _pick(game: Game, left: list[Card], layout: german.Layout, odds: float, chance: Random) -> Card:
    """Take the next card out of those left. With a pile empty, all fit and none is favoured."""
    wanted = b"" if german.spaces(layout) else german.wanted(layout)
    weights = [odds if rank in wanted else 1.0 for rank in german.ranks_of(game, left)]
    return left.pop(chance.choices(range(len(left)), weights)[0])
