"""The one gate between a player's board and everybody else.

A delay would not protect a shared deal, since the leader's old board still shows a slower racer
the stock. So in a `safe` room a board is shown only up to the last stock card that every racer
still playing has drawn. Of a sealed deal, no card is shown at all.
"""

from collections.abc import Iterable

from samedeal_protocol.messages.racing import BoardEvent, MovedEvent
from samedeal_protocol.moves import DRAW, Move
from samedeal_protocol.seat import Seat
from samedeal_server.room.racing.race import Race

# When more moves than this come free at once, boards are sent instead, to spare the outboxes.
_MAX_BURST = 1000


class Gate:
    def __init__(self, race: Race) -> None:
        self._race = race
        self._live = race.policy.boards == "live"
        self._shut = race.sealed
        self._shown = dict.fromkeys(race.seats, 0)  # How many of each player's moves.
        self._shown_draws = dict.fromkeys(race.seats, 0)
        self._lagging: dict[str, Seat] = {}  # Replayed only when somebody asks for a board.
        self._horizon = self.cards_seen_by_all()
        self._advance(race.seats)

    def lets_through(self, player: str, seq: int) -> bool:
        """Whether this move, which drew no card, is shown at once. If so, it counts as shown."""
        if self._shut or self._shown[player] != seq - 1:
            return False
        self._shown[player] = seq
        return True

    def release(self) -> list[MovedEvent | BoardEvent]:
        """What spectators may now see."""
        if self._shut:
            return []
        self._horizon = self.cards_seen_by_all()
        freed = self._advance(self._race.seats)
        if sum(map(len, freed.values())) > _MAX_BURST:
            return [self._board(player) for player in freed]
        return [self._race.moved(player, seq) for player, seqs in freed.items() for seq in seqs]

    def boards(self, but: str | None = None) -> list[BoardEvent]:
        """The players' boards, as far as each has been released."""
        return [] if self._shut else [self._board(p) for p in self._race.seats if p != but]

    def _board(self, player: str) -> BoardEvent:
        seat, shown = self._race.seats[player], self._shown[player]
        if shown == seat.seq:
            return self._race.board(player, seat)
        if player not in self._lagging:
            self._lagging[player] = self._race.fresh_seat()
        lagging = self._lagging[player]
        for index in range(lagging.seq, shown):
            lagging.play(seat.moves[index], seat.times[index])
        return self._race.board(player, lagging)

    def _advance(self, players: Iterable[str]) -> dict[str, range]:
        freed = {}
        for player in players:
            moves = self._race.seats[player].moves
            first = shown = self._shown[player]
            while shown < len(moves):
                shown = _next_draw(moves, shown)
                if shown < len(moves):
                    # Once the whole stock is known, draws after a redeal show nothing new.
                    if self._shown_draws[player] >= self._horizon < self._race.game.stock:
                        break
                    self._shown_draws[player] += 1
                    shown += 1
            if shown > first:
                self._shown[player] = shown
                freed[player] = range(first + 1, shown + 1)
        return freed

    def cards_seen_by_all(self) -> int:
        game = self._race.game
        unseen = (
            seat.board.stock
            for seat in self._race.seats.values()
            if seat.playing and seat.board.redeals == game.redeals
        )
        return game.stock if self._live else game.stock - max(unseen, default=0)


def _next_draw(moves: list[Move], start: int) -> int:
    """Its index, or the number of moves if there is none."""
    try:
        return moves.index(DRAW, start)
    except ValueError:
        return len(moves)
