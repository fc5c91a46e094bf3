"""A game in full, face-down cards included. A position is never encoded: send its board."""

from collections.abc import Sequence

from samedeal_protocol.board import Board
from samedeal_protocol.cards import Card
from samedeal_protocol.games import Game
from samedeal_protocol.moves import DRAW, REDEAL, Move


class Position:
    __slots__ = ("_stock", "board")

    def __init__(self, game: Game, cards: Sequence[Card]) -> None:
        """Lay out a deal's cards."""
        self._stock = list(reversed(cards[game.dealt :]))
        self.board = Board(
            game,
            piles=[list(cards[n : game.dealt : game.piles]) for n in range(game.piles)],
            foundations=["A" + suit if game.aces_home else None for suit in game.foundations],
            waste=[],
            stock=len(self._stock),
            redeals=game.redeals,
        )

    def play(self, move: Move) -> Card | None:
        """Make a move, and return the card that it turned up, if any.

        Raises MalformedMove or IllegalMove, and then the position is unchanged.
        """
        if move == DRAW and self._stock:
            self.board.play(move, self._stock[-1])
            return self._stock.pop()
        if move == REDEAL:
            turned = self.board.waste[::-1]
            self.board.play(move)
            self._stock = turned
        else:
            self.board.play(move)
        return None
