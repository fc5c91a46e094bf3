"""One race: a deal, a seat for each entrant, a clock and a journal."""

from collections.abc import Container, Sequence
from typing import assert_never

from msgspec.msgpack import encode

from samedeal_protocol.deals import commitment
from samedeal_protocol.errors import Refused
from samedeal_protocol.games import GAMES
from samedeal_protocol.messages.racing import (
    BoardEvent,
    Claim,
    Done,
    GetBoard,
    MakeMove,
    MovedEvent,
    RaceRequest,
    ResultEvent,
    Stopped,
)
from samedeal_protocol.moves import Move, check_notation
from samedeal_protocol.seat import Outcome, Seat
from samedeal_protocol.standings import Standing, in_rank_order, merit
from samedeal_server.base.now import Now
from samedeal_server.room import unrated
from samedeal_server.room.house import is_house
from samedeal_server.room.journal import Append, AppendMove, Dealt, Entry, Played, Pulse, Quit
from samedeal_server.room.policy import Policy
from samedeal_server.room.seal import seal_of
from samedeal_server.room.step import Racing, Step

# Where an outage has consequences, a race writes an entry this often, so a longer gap shows one.
PULSE_MS = 5000
# After an outage this long, a race is no longer rated, and its policy may give the time back.
LONG_OUTAGE_MS = 30_000
# A practice game is kept this long after its last move. A pause shows on its clock as a short one.
PRACTICE_KEPT_MS = 7 * 86_400_000
_LONGEST_PAUSE_MS = 60_000


class Race:
    __slots__ = (
        "begun",
        "called_off",
        "commitment",
        "credits",
        "dealt",
        "disqualified",
        "ends_at",
        "entrants",
        "entries",
        "game",
        "id",
        "last_ms",
        "policy",
        "pulsed",
        "racers",
        "rated",
        "sealed",
        "seats",
        "starts",
        "starts_at",
        "stopped_ms",
        "unrated",
        "untimed",
    )

    def __init__(self, dealt: Dealt, starts_at: int, policy: Policy) -> None:
        """`starts_at` is in steady time."""
        self.id = dealt.race
        self.dealt = dealt
        self.game = GAMES[dealt.game]
        self.commitment = commitment(self.game, dealt.deal.seed, dealt.deal.cards)
        self.starts_at = starts_at
        self.ends_at = starts_at + dealt.limit_s * 1000
        self.begun = False
        self.rated = dealt.rated
        self.unrated = policy.unrated
        self.called_off = False
        # By each seat's own clock, in the order that they stopped.
        self.stopped_ms: dict[str, int] = {}
        # Giving back an outage moves the start. Each start is kept under the number of the first
        # journal entry that depends on it, since that entry's commit may fail.
        self.starts = {0: starts_at}
        self.sealed = seal_of(dealt) is not None and not policy.lifts_seal
        self.pulsed = dealt.rated or policy.refunds_outages
        self.policy = policy
        self.entrants = {player.id: player for player in dealt.entrants}
        # Those who play one race at a time. A bot may play many, and practice stands in no way.
        self.racers = tuple(p.id for p in dealt.entrants if not (p.bot or policy.practice))
        self.untimed = policy.practice
        self.seats = {player: self.fresh_seat() for player in self.entrants}
        # How far each seat's clock is behind the race's. It is negative for a bot that has hurried.
        self.credits: dict[str, int] = {}
        # It can be taken back, so it changes the standings that are shown, and never the record.
        self.disqualified: Container[str] = ()
        self.entries = 1  # How many its journal has.
        self.last_ms = dealt.ms

    @property
    def pulse_due(self) -> int:
        return self.starts_at + self.last_ms + PULSE_MS

    def pulse(self, now: Now, step: Step) -> bool:
        """Write that the server is up. Returns whether this is the end of a long outage."""
        silence = now.steady_ms - self.starts_at - self.last_ms
        if silence > LONG_OUTAGE_MS and self.policy.refunds_outages:
            # A countdown is not given back, since the race may have begun before the outage.
            refund_ms = max(0, silence + min(0, self.last_ms))
            self.starts_at += refund_ms
            self.starts[self.entries] = self.starts_at
            self.ends_at += refund_ms
        self._append(Pulse(now.steady_ms - self.starts_at, now.wall_ms), step)
        return silence > LONG_OUTAGE_MS

    def skip_pause(self, now: Now) -> None:
        """In an untimed game: keep it for longer, and its clock within the limit of its record."""
        latest_ms = min(self.last_ms + _LONGEST_PAUSE_MS, self.dealt.limit_s * 1000)
        if now.steady_ms - self.starts_at > latest_ms:
            self.starts_at = self.starts[self.entries] = now.steady_ms - latest_ms
        self.ends_at = now.steady_ms + PRACTICE_KEPT_MS

    def release(self, players: Container[str], step: Step) -> None:
        """Tell the other rooms of these players that their games here are over."""
        if ended := tuple(player for player in self.racers if player in players):
            step.racing += (Racing(ended, ended=True),)

    def open_with(self, moves: Sequence[Move], step: Step) -> None:
        """Make these moves for every seat, before any time has passed."""
        for player, seat in self.seats.items():
            seat.replay(moves, [0] * len(moves))
            for move in moves:
                self._append(Played(0, self.dealt.wall_ms, player, move), step)

    def fresh_seat(self) -> Seat:
        return Seat(self.game, self.dealt.deal.cards, undo=self.dealt.undo)

    def seat_of(self, player: str) -> Seat:
        """The seat for which the player may make requests. Raises Refused."""
        seat = self.seats.get(player)
        if seat is None:
            raise Refused("not_playing", "You have no seat in this race")
        if not self.begun:
            raise Refused("not_playing", "The race has not begun: wait for the countdown")
        return seat

    def move(
        self,
        player: str,
        seat: Seat,
        request: MakeMove,
        now: Now,
        step: Step,
        max_moves: int | None = None,
        credit_ms: int = 0,
    ) -> bool:
        """Returns False for a resend. Raises Refused, and then nothing has changed.

        A new move puts the seat's clock back by `credit_ms`.
        """
        if request.seq != seat.seq + 1 or seat.status != "playing":
            step.reply = _earlier_outcome(seat, request)
            return False
        if max_moves is not None and request.seq > max_moves:
            raise Refused("forbidden", f"A game can have at most {max_moves:,} moves")
        ms = own_ms = now.steady_ms - self.starts_at
        if credit_ms or self.credits:
            own_ms -= self.credits.get(player, 0) + credit_ms
        step.reply = seat.play(request.move, own_ms)
        if credit_ms:
            self.credits[player] = ms - own_ms
        entry = encode(Played(ms, now.wall_ms, player, request.move, credit_ms))
        step.writes.append(AppendMove(self.id, self.entries, entry))
        self.count_entry(ms)
        return True

    def answer(self, player: str, request: RaceRequest, now: Now, step: Step) -> bool:
        """Returns whether the seat changed. Raises Refused, and then nothing has."""
        seat = self.seat_of(player)
        if isinstance(request, MakeMove):
            return self.move(player, seat, request, now, step)
        if isinstance(request, GetBoard):
            step.reply = self.board(player, seat)
            return False
        if isinstance(request, Done):
            stopped = self.stop(player, now, step)
            step.reply = Stopped(seat.status)
            return stopped
        if isinstance(request, Claim):  # The seats that it ends have been stopped by now.
            step.reply = Stopped(seat.status)
            return False
        assert_never(request)

    def stop(
        self, player: str, now: Now, step: Step, *, timed_out: bool = False, at_limit: bool = False
    ) -> bool:
        """Returns whether the seat was still in play."""
        seat = self.seats.get(player)
        if seat is None or not seat.playing:
            return False
        if self.untimed:
            self.skip_pause(now)
        entry = Quit(now.steady_ms - self.starts_at, now.wall_ms, player, timed_out, at_limit)
        self.end_seat(seat, entry)
        self._append(entry, step)
        return True

    def credit_of(self, player: str) -> int:
        """How long a person's clock has stood still. A house bot waits for no card."""
        return 0 if is_house(player) else self.credits.get(player, 0)

    def board(self, player: str, seat: Seat) -> BoardEvent:
        board = seat.board.copy()  # The event waits for its commit while play goes on.
        return BoardEvent(
            race=self.id,
            player=player,
            seq=seat.seq,
            piles=board.piles,
            foundations=board.foundations,
            waste=board.waste,
            stock=board.stock,
            redeals=board.redeals,
            legal=board.legal() if seat.playing else [],
            can_undo=seat.can_undo,
            stuck=seat.stuck,
            progress=board.progress,
            status=seat.status,
            credit_ms=self.credit_of(player),
        )

    def moved(self, player: str, seq: int) -> MovedEvent:
        seat = self.seats[player]
        move, o = seat.moves[seq - 1], seat.outcome(seq)
        return MovedEvent(
            race=self.id,
            player=player,
            move=move,
            seq=o.seq,
            progress=o.progress,
            status=o.status,
            stuck=o.stuck,
            can_undo=o.can_undo,
            card=o.card,
            undone=o.undone,
            returned=o.returned,
        )

    def standings(self) -> list[Standing]:
        """Best first."""
        return self.standings_if(self.disqualified)

    def merit(self, player: str, out: Container[str]) -> tuple[bool, bool, int, int]:
        """What the seat is ranked by, if the players who are `out` are disqualified."""
        seat = self.seats[player]
        return merit(seat, unplayed=seat.unplayed, disqualified=player in out)

    def row(self, player: str, rank: int, out: Container[str]) -> Standing:
        seat, who = self.seats[player], self.entrants[player]
        return Standing(
            player=player,
            name=who.name,
            bot=who.bot,
            rank=rank,
            score=seat.score,
            time_ms=seat.time_ms,
            move_count=seat.seq,
            status=seat.status,
            credit_ms=self.credit_of(player) if self.game.stock else 0,
            unplayed=seat.unplayed,
            disqualified=player in out,
        )

    def standings_if(self, out: Container[str]) -> list[Standing]:
        """Best first, if the players who are `out` are disqualified."""
        players = list(self.seats)
        ranks = in_rank_order([self.merit(player, out) for player in players])
        return [self.row(players[index], rank, out) for rank, index in ranks]

    def result(self) -> ResultEvent:
        """It has no ratings, which are known only after the commit: see `ratings.py`."""
        deal = self.dealt.deal
        if self.sealed:
            return ResultEvent(self.id, self.standings())
        return ResultEvent(
            race=self.id,
            standings=self.standings(),
            seed=deal.seed,
            cards=deal.cards,
            ratings=[],
            unrated=self.unrated,
            called_off=self.called_off,
        )

    def unrate(self, why: str) -> None:
        if self.rated:
            self.rated, self.unrated = False, why

    def end_seat(self, seat: Seat, entry: Quit) -> None:
        if entry.timed_out:
            seat.time_out()
        else:
            seat.stop()
        own_ms = entry.ms - self.credits.get(entry.player, 0)
        self.stopped_ms[entry.player] = self.dealt.limit_s * 1000 if entry.at_limit else own_ms

    def _append(self, entry: Entry, step: Step) -> None:
        step.writes.append(Append.of(self.id, self.entries, entry))
        self.count_entry(entry.ms)

    def count_entry(self, ms: int) -> None:
        """The journal has another entry, of this time."""
        if ms - self.last_ms > LONG_OUTAGE_MS:
            self.unrate(unrated.OUTAGE)
        self.entries += 1
        self.last_ms = ms


def _earlier_outcome(seat: Seat, request: MakeMove) -> Outcome:
    """The first reply to a move that was resent. Raises Refused for any other that is not next."""
    seq, move = request.seq, request.move
    check_notation(move)
    if 1 <= seq <= seat.seq and seat.moves[seq - 1] == move:
        return seat.outcome(seq)
    seat.require_playing()
    raise Refused("out_of_sync", f"Your next move is number {seat.seq + 1}, not {seq}")
