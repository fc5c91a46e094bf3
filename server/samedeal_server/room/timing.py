"""Works out what each move does to its seat's clock, and tells players how theirs stands."""

from samedeal_protocol.events import ClockEvent
from samedeal_protocol.moves import DRAW, Move
from samedeal_server.base.now import Now
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.race import Race
from samedeal_server.room.step import Send, Step

# Smaller changes than these would not show on a client's screen, so they are not sent.
_CREDIT_STEP_MS = 100
_LAG_STEP_MS = 10


class Timing:
    __slots__ = ("_crowd", "_race", "_told")

    def __init__(self, race: Race, crowd: Crowd) -> None:
        self._race = race
        self._crowd = crowd
        self._told: dict[str, ClockEvent] = {}

    def credit_for_person(self, player: str, now: Now) -> int:
        clock = self._race.clocks.get(player)
        if clock is None or clock.answered_at is None:
            return 0
        ms = now.steady_ms - self._race.starts_at
        return clock.credit_for_waiting(ms, self._crowd.round_trip_ms(player))

    def credit_for_bot(self, bot: str, think_ms: int, now: Now) -> int | None:
        """What stamps the move `think_ms` after the bot's last. None if that is past the limit."""
        race = self._race
        stamp_ms = think_ms + sum(race.seats[bot].times[-1:])
        if stamp_ms > race.dealt.limit_s * 1000:
            return None
        return now.steady_ms - race.starts_at - race.clocks[bot].credit_ms - stamp_ms

    def moved(self, player: str, move: Move, now: Now, step: Step) -> None:
        """A person has made a move. If it is a draw, their wait begins."""
        race = self._race
        race.clocks[player].moved(now.steady_ms - race.starts_at, drew=move == DRAW)
        if move == DRAW:
            step.drawn = player, race.seats[player].seq

    def card_left(self, player: str, seq: int, now: Now) -> None:
        race = self._race
        if player in race.seats and race.seats[player].seq == seq:  # Or it was not waited for.
            race.clocks[player].answered_at = now.steady_ms - race.starts_at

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
