"""A winnable German deal: the stock is put in order while a blind player plays it."""

from math import exp
from random import Random

from samedeal_protocol import Board, Game, Move, Position
from samedeal_protocol.deals import Deal, shuffled_deal
from samedeal_protocol.moves import DRAW
from samedeal_server.solvers import german
from samedeal_server.solvers.players import Fitter, Planner, Player, play_out

# Deals lean towards this way of playing, so no bot and no judge of a grade may share it.
STEERER = Planner(positions=60, space=1.75, variety=0.4, fade=20)

# Cards that suit the steerer also suit one who only plays what fits, most of all with a redeal.
# So such a player plays along, and the cards that it wants are held back. By number of redeals:
_HOLD_BACK = (1.0, 2.9)
# Added to the lean for each card in the steerer's waste, so that fewer attempts are lost.
_CATCH_UP = 0.4


def steer(game: Game, seed: str, lean: float) -> Deal | None:
    """The deal that this seed gives, if the steerer wins it.

    At each draw, a card that the steerer's piles want is at least `exp(lean)` times as likely as
    another.
    """
    shuffled = shuffled_deal(game, seed)
    chance = Random(f"steer/{shuffled.seed}")
    cards, left = list(shuffled.cards[: game.dealt]), list(shuffled.cards[game.dealt :])
    board = Position(game, shuffled.cards).board
    naive = board.copy()
    line: list[Move] = []
    while left:
        line += [*_arrange(STEERER, board), DRAW]
        _arrange(Fitter(), naive)
        favoured, held = (german.wanted(german.layout_of(each)) for each in (board, naive))
        pull = lean + _CATCH_UP * len(board.waste)
        weight = [
            exp(
                (pull if rank in favoured else 0)
                - (_HOLD_BACK[game.redeals] if rank in held else 0)
            )
            for rank in range(13)
        ]
        weights = [weight[rank] for rank in german.ranks_of(game, left)]
        cards.append(left.pop(chance.choices(range(len(left)), weights)[0]))
        board.play(DRAW, cards[-1])
        naive.play(DRAW, cards[-1])

    # Every card now has its place, so the rest is an ordinary game.
    position = Position(game, cards)
    for move in line:
        position.play(move)
    line += play_out(STEERER, position)
    if not position.board.won:
        return None
    return Deal("winnable", shuffled.seed, tuple(cards), tuple(line))


def _arrange(player: Player, board: Board) -> list[Move]:
    moves = player.arrange(board)
    for move in moves:
        board.play(move)
    return moves
