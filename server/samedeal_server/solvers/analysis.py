"""After a game of Chateau: the move that lost it, and a line that would have won."""

from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from samedeal_protocol import Card, Game, Move, Position
from samedeal_protocol.messages.teaching import Analysis
from samedeal_protocol.moves import UNDO
from samedeal_server.solvers import chateau
from samedeal_server.solvers.lines import shorten, wins
from samedeal_server.solvers.search import Verdict
from samedeal_server.solvers.solver import SOLVER_WEIGHTS, check_deal

ANALYSIS_BUDGET: Final = 300_000


class _Moment(NamedTuple):
    """A position of the game as it finally stood, and the move that left it for good."""

    layout: chateau.Layout
    number: int
    move: Move | None


class _Inquiry:
    """Searches that share one budget, and what they have proved."""

    def __init__(self, moments: list[_Moment], budget: int) -> None:
        self.moments = moments
        self.budget = budget
        self.last_won = -1
        self.line: Sequence[Move] = ()
        self.first_lost = len(moments)
        self._dead: set[Hashable] = set()

    def ask(self, index: int, share: float) -> Verdict:
        allowed = int(self.budget * share)
        layout = self.moments[index].layout
        verdict, moves, seen = chateau.search(layout, SOLVER_WEIGHTS, allowed, self._dead)
        self.budget -= len(seen)
        if verdict == "won":
            self.last_won, self.line = index, moves
        elif verdict == "lost":
            self.first_lost = index
            self._dead.update(seen)
        return verdict


def analyse(
    game: Game,
    cards: Sequence[Card],
    moves: Sequence[Move],
    budget: int = ANALYSIS_BUDGET,
    proof: Sequence[Move] | None = None,
) -> Analysis:
    """Find where the game was lost, within `budget` positions in all.

    `proof` is a known winning line for the deal. Raises Refused for a move that is not legal, and
    ValueError if the game is not Chateau, the cards are not a deal or the proof does not win.
    """
    if game.stock:
        raise ValueError(f"{game.title} hides cards, so no move of it can be called a mistake")
    check_deal(game, cards)
    if proof and not wins(game, cards, proof):
        raise ValueError("The proof does not win this deal")
    moments = _moments(Position(game, cards), moves)
    if not any(moments[-1].layout[0]):
        return Analysis("won")

    inquiry = _Inquiry(moments, budget)
    if proof:
        shared = next(n for n, moment in enumerate(moments) if moment.move != proof[n])
        inquiry.last_won, inquiry.line = shared, proof[shared:]

    # Backwards, because the proof for one position is most of the proof for the one before it.
    index = len(moments) - 1
    while index > inquiry.last_won and inquiry.ask(index, share=0.7) == "lost":
        index -= 1
    # If that search ran out, the latest win that the rest of the budget can find is still of use.
    while index - inquiry.last_won > 1 and inquiry.budget > 0:
        middle = (inquiry.last_won + index) // 2
        if inquiry.ask(middle, share=0.4) != "won":
            index = middle
    return _conclude(inquiry)


def _moments(position: Position, moves: Sequence[Move]) -> list[_Moment]:
    moments: list[_Moment] = []
    for number, move in enumerate(moves, 1):
        before = chateau.layout_of(position.board)
        position.play(move)
        if move == UNDO:
            moments.pop()
        else:
            moments.append(_Moment(before, number, move))
    return [*moments, _Moment(chateau.layout_of(position.board), len(moves) + 1, None)]


def _conclude(inquiry: _Inquiry) -> Analysis:
    if inquiry.last_won < 0:
        return Analysis("unwinnable" if inquiry.first_lost == 0 else "unknown")
    _, number, move = inquiry.moments[inquiry.last_won]
    line = tuple(shorten(inquiry.line))
    if move is None:
        return Analysis("winnable", line=line, line_from=number)
    if inquiry.first_lost == inquiry.last_won + 1:
        return Analysis("mistake", number, move, line, number)
    return Analysis("unknown", line=line, line_from=number)
