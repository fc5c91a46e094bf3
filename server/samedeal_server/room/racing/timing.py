"""Works out what each move does to its seat's clock, and tells players how theirs stands.

A client shows most moves at once, but must wait for a drawn card. The seat's clock stands still
for that wait. A house bot's clock shows its thinking time, whenever its moves are made.
"""

from msgspec import Struct

from samedeal_protocol.messages.racing import ClockEvent
from samedeal_protocol.moves import DRAW, Move
from samedeal_server.base.now import Now
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.racing.race import Race
from samedeal_server.room.step import Send, Step

MOST_CREDIT_MS = 300  # A client can feign lag by delaying its pongs, so a draw earns no more.
# Smaller changes than these would not show on a client's screen, so they are not sent.
_CREDIT_STEP_MS = 100
_LAG_STEP_MS = 10


class _Draw(Struct, gc=False):
    seq: int
    steady_ms: int
    held_ms: int | None = None  # How long the server held its reply, once that has left.


class Timing:
    __slots__ = ("_crowd", "_draws", "_race", "_told")

    def __init__(self, race: Race, crowd: Crowd) -> None:
        self._race = race
        self._crowd = crowd
        self._draws: dict[str, _Draw] = {}  # Of the people whose last move was a draw.
        self._told: dict[str, ClockEvent] = {}

    def credit_for_person(self, player: str, now: Now) -> int:
        """What a move that arrives now earns. One that did not wait for a card earns nothing."""
        draw = self._draws.get(player)
        if draw is None or draw.held_ms is None:
            return 0
        wait_ms = draw.held_ms + self._crowd.round_trip_ms(player)
        return min(wait_ms, MOST_CREDIT_MS) if now.steady_ms - draw.steady_ms >= wait_ms else 0

    def credit_for_bot(self, bot: str, think_ms: int, now: Now) -> int | None:
        """What stamps the move `think_ms` after the bot's last. None if that is past the limit."""
        race = self._race
        stamp_ms = think_ms + sum(race.seats[bot].times[-1:])
        if stamp_ms > race.dealt.limit_s * 1000:
            return None
        return now.steady_ms - race.starts_at - race.credits.get(bot, 0) - stamp_ms

    def moved(self, player: str, move: Move, now: Now, step: Step) -> None:
        """A person has made a move. If it is a draw, their wait begins."""
        if move == DRAW:
            draw = self._draws[player] = _Draw(self._race.seats[player].seq, now.steady_ms)
            step.drawn = player, draw.seq
        else:
            self._draws.pop(player, None)

    def card_left(self, player: str, seq: int, now: Now) -> None:
        if (draw := self._draws.get(player)) and draw.seq == seq:
            draw.held_ms = now.steady_ms - draw.steady_ms

    def tell(self, player: str, step: Step) -> None:
        """Send the player their clock, if it has changed enough to show."""
        race = self._race
        if player not in race.seats or not race.seats[player].playing:
            return
        clock = ClockEvent(race.id, race.credit_of(player), self._crowd.round_trip_ms(player))
        told = self._told.get(player) or ClockEvent(race.id, 0, 0)
        if (
            clock.credit_ms - told.credit_ms >= _CREDIT_STEP_MS
            or abs(clock.lag_ms - told.lag_ms) >= _LAG_STEP_MS
        ):
            self._told[player] = clock
            step.sends.append(Send(clock, (player,)))
