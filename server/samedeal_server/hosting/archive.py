"""Finished races and past dailies. Every path to a record or a played deal leads through here."""

from collections.abc import Iterable

from msgspec import Struct

from samedeal_protocol.deals import Deal
from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.events import Ghost
from samedeal_protocol.games import Game
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.replay import curve_of
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import RaceRequest
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.hosting.committer import unavailable
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.journal import Preset
from samedeal_server.room.race import Race
from samedeal_server.room.step import Now, Step
from samedeal_server.scoring.days import day_of, read_day

_MOST_GHOSTS = 8
# A record can be a thousand times the usual size. This many of its moves count as one query.
_MOVES_READ = 2000
_MOVES_REPLAYED = 200


class Archive:
    def __init__(self, rooms: Runner, rate_limits: RateLimits) -> None:
        self._rooms = rooms
        self._store = rooms.store
        self._rate_limits = rate_limits

    async def record(self, race: str, address: str) -> Record:
        """Raises Refused if the race is unknown, still running or sealed."""
        record = await self._even_if_sealed(race, address)
        if record is None:
            raise Refused("forbidden", "That race is still running: its record opens when it ends")
        if record.daily:
            await self._require_unsealed(record.game, record.daily)
        return record

    async def sealed(self, game: str, day: str) -> bool:
        if day >= day_of(self._rooms.clock.now().wall_ms):
            return True
        await self._rooms.committer.require_settled()
        return not await self._store.dailies.unseal(game, day)

    async def preset(
        self, game: Game, race: str | None, typed_day: str | None, address: str
    ) -> Preset:
        """A deal to play again: an open record's, with its players as ghosts, or a past day's."""
        if race is not None:
            record = await self.record(race, address)
            if record.game != game.name:
                raise Refused("bad_request", f"That race was of {record.game}, not {game.name}")
            rows = record.players[:_MOST_GHOSTS]
            self._charge(address, rows, _MOVES_REPLAYED)
            ghosts = [
                Ghost(row.player, row.name, row.bot, row.status, curve_of(record, row))
                for row in rows
            ]
            deal = Deal(record.deal, record.seed, record.cards, record.proof, record.grade)
            return Preset(deal, known=True, ghosts=ghosts)
        day = read_day(typed_day, day_of(self._rooms.clock.now().wall_ms))
        await self._require_unsealed(game.name, day)
        if past := await self._store.dailies.deal(game.name, day):
            return Preset(past, known=True)
        raise Refused("not_found", f"There was no {game.title} daily on {day}")

    async def answer_again(self, player: Player, request: RaceRequest, address: str) -> Struct:
        """A resent move gets its old reply even when the room has moved on.

        That shows a player only their own seat, so it needs no seal.
        """
        self._rate_limits.queries.take(address)
        record = await self._even_if_sealed(request.race, address)
        if record is None:  # Its room is being read back.
            raise unavailable()
        self._charge(address, (p for p in record.players if p.player == player.id), _MOVES_REPLAYED)
        step = Step()
        Race.from_record(record, only=player.id).answer(player.id, request, Now(0, 0), step)
        assert isinstance(step.reply, Struct)
        return step.reply

    async def _even_if_sealed(self, race: str, address: str) -> Record | None:
        """None while the race runs."""
        await self._rooms.committer.require_settled()  # Its closing may be on the way.
        found = await self._store.races.record(race.strip().lower())
        if found == "unknown":
            raise Refused("not_found", f"There is no race {quoted(race)}")
        if found == "pruned":
            raise Refused("not_found", "This server no longer keeps that race's moves")
        if not isinstance(found, Record):
            return None
        self._charge(address, found.players, _MOVES_READ)
        return found

    def _charge(self, address: str, seats: Iterable[RecordedSeat], moves_a_query: int) -> None:
        self._rate_limits.queries.charge(address, sum(len(s.moves) for s in seats) // moves_a_query)

    async def _require_unsealed(self, game: str, day: str) -> None:
        if await self.sealed(game, day):
            until = "until that day is over in UTC and its last attempt has ended"
            raise Refused("forbidden", f"The daily of {day} is sealed {until}")
