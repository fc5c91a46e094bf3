"""One race: a deal, a seat for each entrant, a clock and a journal."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TypeAlias, assert_never

from msgspec.structs import replace

from samedeal_protocol.deals import Deal, commitment
from samedeal_protocol.errors import Refused
from samedeal_protocol.events import BoardEvent, MovedEvent, ResultEvent
from samedeal_protocol.games import GAMES
from samedeal_protocol.moves import check_notation
from samedeal_protocol.records import RECORD_FORMAT, Record, RecordedSeat
from samedeal_protocol.replies import Player, Stopped
from samedeal_protocol.requests import Done, GetBoard, MakeMove, RaceRequest
from samedeal_protocol.seat import Outcome, Seat, Status
from samedeal_protocol.standings import Standing, ranking
from samedeal_server.base.now import Now
from samedeal_server.room.journal import Append, CloseRace, Dealt, Entry, Played, Pulse, Quit
from samedeal_server.room.pace import too_fast
from samedeal_server.room.policy import Policy
from samedeal_server.room.seal import seal_of
from samedeal_server.room.step import Step

# Where an outage has consequences, a race writes an entry this often, so a longer gap shows one.
PULSE_MS = 5000
# After an outage this long, a race is no longer rated, and its policy may give the time back.
LONG_OUTAGE_MS = 30_000

Mark: TypeAlias = tuple[int, int, Status]  # A seat's rank, score and status.


class Race:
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
        self.sealed = seal_of(dealt) is not None
        self.pulsed = dealt.rated or policy.refunds_outages
        self.policy = policy
        self.entrants = {player.id: player for player in dealt.entrants}
        self.seats = {player: self.fresh_seat() for player in self.entrants}
        self._entries = 1
        self._last_ms = dealt.ms

    @classmethod
    def from_journal(
        cls, entries: Sequence[Entry], now: Now, starts_at: int | None, policy: Policy
    ) -> "Race":
        """Replay an open race. Its clock has run on since the last entry.

        A process that ran the race before knows `starts_at`. Another has only the wall clock.
        """
        dealt, *plays = entries
        if not isinstance(dealt, Dealt):
            raise ValueError("the journal does not start with a deal")
        if starts_at is None:
            starts_at = now.steady_ms - entries[-1].ms - max(0, now.wall_ms - entries[-1].wall_ms)
        race = cls(dealt, starts_at, policy)
        played: dict[str, list[Played]] = {player: [] for player in race.seats}

        def replay(player: str) -> Seat:
            own, seat = played.pop(player), race.seats[player]
            seat.replay([entry.move for entry in own], [entry.ms for entry in own])
            return seat

        for entry in plays:
            if type(entry) is Played:
                played[entry.player].append(entry)
            elif type(entry) is Quit:
                replay(entry.player).stop()
            race._count(entry)
        for player in tuple(played):
            replay(player)
        race.begun = now.steady_ms >= starts_at
        return race

    @classmethod
    def from_record(cls, record: Record, policy: Policy, only: str | None = None) -> "Race":
        """Replay a finished race, or `only` one player's seat of it."""
        players = [p for p in record.players if only in (None, p.player)]
        deal = Deal(record.deal, record.seed, record.cards, record.proof, record.grade)
        entrants = [Player(p.player, p.name, p.bot) for p in players]
        rules = (record.race, record.game, record.undo, record.limit_s)
        dealt = Dealt(0, 0, *rules, deal, entrants, record.known_deal, record.daily)
        race = cls(dealt, 0, policy)
        race.begun, race.rated = True, record.rated
        for player in players:
            seat = race.seats[player.player]
            seat.replay([move for _, move in player.moves], [ms for ms, _ in player.moves])
            seat.status, seat.stuck = player.status, False
        return race

    @property
    def pulse_due(self) -> int:
        return self.starts_at + self._last_ms + PULSE_MS

    def pulse(self, now: Now, step: Step) -> bool:
        """Write that the server is up. Returns whether this is the end of a long outage."""
        silence = now.steady_ms - self.starts_at - self._last_ms
        if silence > LONG_OUTAGE_MS and self.policy.refunds_outages:
            self.starts_at += silence
            self.ends_at += silence
        self._append(Pulse(now.steady_ms - self.starts_at, now.wall_ms), step)
        return silence > LONG_OUTAGE_MS

    def fresh_seat(self) -> Seat:
        return Seat(self.game, self.dealt.deal.cards, undo=self.dealt.undo)

    def answer(
        self, player: str, request: RaceRequest, now: Now, step: Step, max_moves: int | None = None
    ) -> bool:
        """Returns whether the seat changed. Raises Refused, and then nothing has."""
        seat = self.seats.get(player)
        if seat is None:
            raise Refused("not_playing", "You have no seat in this race")
        if not self.begun:
            raise Refused("not_playing", "The race has not begun: wait for the countdown")
        if isinstance(request, MakeMove):
            if earlier := _earlier_outcome(seat, request, max_moves):
                step.reply = earlier
                return False
            ms = now.steady_ms - self.starts_at
            step.reply = seat.play(request.move, ms)
            self._append(Played(ms, now.wall_ms, player, request.move), step)
            return True
        if isinstance(request, GetBoard):
            step.reply = self.board(player, seat)
            return False
        if isinstance(request, Done):
            stopped = self.stop(player, now, step)
            step.reply = Stopped(seat.status)
            return stopped
        assert_never(request)

    def stop(self, player: str, now: Now, step: Step) -> bool:
        """Returns whether the seat was still in play."""
        seat = self.seats.get(player)
        if seat is None or not seat.playing:
            return False
        seat.stop()
        self._append(Quit(now.steady_ms - self.starts_at, now.wall_ms, player), step)
        return True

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
        )

    def moved(self, player: str, seq: int) -> MovedEvent:
        seat = self.seats[player]
        move, o = seat.moves[seq - 1], seat.outcome(seq)
        facts = (o.seq, o.progress, o.status, o.stuck, o.can_undo, o.card, o.undone, o.returned)
        return MovedEvent(self.id, player, move, *facts)

    def standings(self, told: dict[str, Mark] | None = None) -> list[Standing]:
        """Best first. With `told`, only the rows that differ from it, which it then notes."""
        told = {} if told is None else told
        players, rows = list(self.seats), []
        for rank, index in ranking(self.seats.values()):
            id = players[index]
            seat = self.seats[id]
            if told.get(id) != (mark := (rank, seat.score, seat.status)):
                told[id], who = mark, self.entrants[id]
                rows.append(
                    Standing(
                        id, who.name, who.bot, rank, seat.score, seat.time_ms, seat.seq, seat.status
                    )
                )
        return rows

    def result(self) -> ResultEvent:
        """It has no ratings, which are known only after the commit: see `Room.add_ratings`."""
        deal = self.dealt.deal
        if self.sealed:
            return ResultEvent(self.id, self.standings())
        return ResultEvent(self.id, self.standings(), deal.seed, deal.cards)

    def close(self, now: Now) -> CloseRace:
        """End every seat that is still in play."""
        for seat in self.seats.values():
            seat.time_out()
        record = self._record()
        flagged = frozenset(row.player for row in record.players if too_fast(row))
        # Only a flagged winner voids the rating, or a loser could escape by moving fast.
        if any(row.rank == 1 and row.player in flagged for row in record.players):
            self.rated = False
        record = replace(record, rated=self.rated)
        return CloseRace(record, now.wall_ms, self.policy.private_result, flagged, self._entries)

    def _record(self) -> Record:
        dealt, deal = self.dealt, self.dealt.deal
        started = datetime.fromtimestamp((dealt.wall_ms - dealt.ms) // 1000, UTC)
        return Record(
            format=RECORD_FORMAT,
            race=self.id,
            game=dealt.game,
            deal=deal.kind,
            started_at=started.strftime("%Y-%m-%dT%H:%M:%SZ"),
            rated=self.rated,
            seed=deal.seed,
            cards=deal.cards,
            commitment=self.commitment,
            undo=dealt.undo,
            limit_s=dealt.limit_s,
            proof=deal.proof,
            players=[self._recorded(row) for row in self.standings()],
            grade=deal.grade,
            known_deal=dealt.known,
            daily=dealt.daily,
        )

    def _recorded(self, row: Standing) -> RecordedSeat:
        seat = self.seats[row.player]
        moves = list(zip(seat.times, seat.moves, strict=True))
        return RecordedSeat(
            row.player, row.name, row.bot, row.rank, row.score, row.time_ms, row.status, moves
        )

    def _append(self, entry: Entry, step: Step) -> None:
        step.writes.append(Append(self.id, self._entries, entry))
        self._count(entry)

    def _count(self, entry: Entry) -> None:
        if entry.ms - self._last_ms > LONG_OUTAGE_MS:
            self.rated = False
        self._entries += 1
        self._last_ms = entry.ms


def _earlier_outcome(seat: Seat, request: MakeMove, max_moves: int | None) -> Outcome | None:
    """The first reply, if this move was resent. Raises Refused if it is malformed or mistimed."""
    seq, move = request.seq, request.move
    check_notation(move)
    if 1 <= seq <= seat.seq and seat.moves[seq - 1] == move:
        return seat.outcome(seq)
    if seq != seat.seq + 1 and seat.playing:
        raise Refused("out_of_sync", f"Your next move is number {seat.seq + 1}, not {seq}")
    if max_moves is not None and seq > max_moves and seat.playing:
        raise Refused("forbidden", f"A game can have at most {max_moves:,} moves")
    return None
