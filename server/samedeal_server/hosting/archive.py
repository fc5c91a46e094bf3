"""Finished races and past dailies. Every path to a record or a played deal leads through here."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct

from samedeal_protocol.deals import Deal
from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.events import Ghost
from samedeal_protocol.games import Game
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.replay import curve_of
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import RaceRequest
from samedeal_server.base.clock import Clock
from samedeal_server.base.now import Now
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.refusals import unavailable
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.seals import Seals
from samedeal_server.room.journal import Preset
from samedeal_server.room.policy import Policy
from samedeal_server.room.race import Race
from samedeal_server.room.seal import DailySeal, seal_of
from samedeal_server.room.step import Step
from samedeal_server.scoring.days import day_of, read_day
from samedeal_server.storage.dailies import DailyStore
from samedeal_server.storage.races import RaceStore

_MOST_GHOSTS = 8
# A record can be a thousand times the usual size. This many of its moves count as one query.
_MOVES_READ = 2000
_MOVES_REPLAYED = 200


@dataclass(eq=False)
class Archive:
    _races: RaceStore
    _dailies: DailyStore
    _seals: Seals
    _committer: Committer
    _queries: RateLimit
    _clock: Clock

    async def record(self, race: str, address: str) -> Record:
        """Raises Refused if the race is unknown, still running or sealed."""
        record = await self._even_if_sealed(race, address)
        if record is None:
            raise Refused("forbidden", "That race is still running: its record opens when it ends")
        await self._seals.require_lifted(seal_of(record))
        return record

    async def preset(
        self, game: Game, race: str | None, typed_day: str | None, address: str
    ) -> Preset:
        """A deal to play again: an open record's, with its players as ghosts, or a past day's."""
        if race is not None:
            record = await self.record(race, address)
            if record.game != game.name:
                raise Refused("bad_request", f"That race was of {record.game}, not {game.name}")
            rows = [row for row in record.players if not row.voided][:_MOST_GHOSTS]
            self._charge(address, rows, _MOVES_REPLAYED)
            ghosts = [
                Ghost(
                    row.player,
                    row.name,
                    row.bot,
                    row.status,
                    curve_of(record, row),
                    record.end_of(row),
                )
                for row in rows
            ]
            deal = Deal(record.deal, record.seed, record.cards, record.proof, record.grade)
            return Preset(deal, known=True, ghosts=ghosts)
        day = read_day(typed_day, day_of(self._clock.now().wall_ms))
        await self._seals.require_lifted(DailySeal(game.name, day))
        if past := await self._dailies.deal(game.name, day):
            return Preset(past, known=True)
        raise Refused("not_found", f"There was no {game.title} daily on {day}")

    async def answer_again(self, player: Player, request: RaceRequest, address: str) -> Struct:
        """A resent move gets its old reply even when the room has moved on.

        That shows a player only their own seat, so it needs no seal.
        """
        self._queries.take(address)
        record = await self._even_if_sealed(request.race, address)
        if record is None:  # Its room is being read back.
            raise unavailable()
        self._charge(address, (p for p in record.players if p.player == player.id), _MOVES_REPLAYED)
        step = Step()
        race = Race.from_record(record, Policy(), only=player.id)
        race.answer(player.id, request, Now(0, 0), step)
        assert isinstance(step.reply, Struct)
        return step.reply

    async def _even_if_sealed(self, race: str, address: str) -> Record | None:
        """Returns None while the race runs."""
        await self._committer.require_settled()  # Its closing may be on the way.
        found = await self._races.record(race.strip().lower())
        if found == "unknown":
            raise Refused("not_found", f"There is no race {quoted(race)}")
        if found == "pruned":
            raise Refused("not_found", "This server no longer keeps that race's moves")
        if not isinstance(found, Record):
            return None
        self._charge(address, found.players, _MOVES_READ)
        return found

    def _charge(self, address: str, seats: Iterable[RecordedSeat], moves_a_query: int) -> None:
        self._queries.charge(address, sum(len(s.moves) for s in seats) // moves_a_query)
