"""Makes the player's moves, and sends safe cards home after them."""

import asyncio

from samedeal_client import Race
from samedeal_protocol import Move, Outcome

Played = list[tuple[Move, Outcome]]


class Hand:
    def __init__(self, race: Race) -> None:
        self.race = race
        # How many moves each of the player's standing ones came to. Undo takes them back as one.
        self._lengths: list[int] = []
        self._turn = asyncio.Lock()

    async def play(self, move: Move | None, *, auto_home: bool) -> Played:
        """Make the move, if any, and those that it leads to. Raises Refused if it is refused."""
        async with self._turn:
            moves = self._with_followers(move, auto_home)
            sent = asyncio.gather(*map(self.race.move, moves), return_exceptions=True)
            await asyncio.sleep(0)  # Now they show on the board that the next call starts from.
        replies = await sent
        if replies and isinstance(replies[0], BaseException):
            raise replies[0]
        return [(m, r) for m, r in zip(moves, replies, strict=True) if isinstance(r, Outcome)]

    def _with_followers(self, move: Move | None, auto_home: bool) -> list[Move]:
        moves = [move] if move else []
        board = self.race.board.copy()
        if move == "undo":
            return moves * (self._lengths.pop() if self._lengths else 1)
        if not board.foundations or (move and move not in board.legal()):
            return moves
        if move:
            board.play(move)
        while auto_home and self.race.playing and (safe := board.safe_move()):
            board.play(safe)
            moves.append(safe)
        if moves:
            self._lengths.append(len(moves))
        return moves
