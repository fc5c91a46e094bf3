"""Makes the player's moves, and sends safe cards home after them."""

import asyncio
from collections.abc import Awaitable

from samedeal_client import Race
from samedeal_protocol import Move, Outcome

Played = list[tuple[Move, Outcome]]


class MoveSender:
    def __init__(self, race: Race) -> None:
        self.race = race
        # Undo takes back a move and the cards that followed it as one. This maps the length of
        # the board's trail after such a group to the moves in it.
        self._groups: dict[int, list[Move]] = {}

    def play(self, move: Move | None, *, auto_home: bool) -> Awaitable[Played]:
        """Make the move, if any, and those that it leads to, before returning.

        Call it only while the race is `foreseen`. Awaiting the result raises Refused if the
        player's own move was refused.
        """
        moves = self._undos() if move == "undo" else self._with_followers(move, auto_home)
        return _answered(moves, [self.race.send(each) for each in moves])

    def _undos(self) -> list[Move]:
        trail = [move for move, _ in self.race.board.trail]
        group = self._groups.pop(len(trail), None)
        # Another connection of this player may have moved in between.
        intact = group and self.race.can_undo and trail[-len(group) :] == group
        return ["undo"] * (len(group) if group and intact else 1)

    def _with_followers(self, move: Move | None, auto_home: bool) -> list[Move]:
        moves = [move] if move else []
        board = self.race.board.copy()
        if not board.foundations or (move and move not in board.legal()):
            return moves
        if move:
            board.play(move)
        while auto_home and self.race.playing and (safe := board.safe_move()):
            board.play(safe)
            moves.append(safe)
        if moves:
            self._groups[len(board.trail)] = moves
        return moves


async def _answered(moves: list[Move], answers: list[asyncio.Future[Outcome]]) -> Played:
    replies = await asyncio.gather(*answers, return_exceptions=True)
    if replies and isinstance(replies[0], BaseException):
        raise replies[0]
    return [(m, r) for m, r in zip(moves, replies, strict=True) if isinstance(r, Outcome)]
