"""Open rooms and the journals of their races."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import NamedTuple, assert_never

from samedeal_protocol.messages.base import Player
from samedeal_server.room.journal import (
    AddLine,
    AddTournamentLine,
    Append,
    ClaimAttempt,
    CloseRace,
    Dodge,
    DropRoom,
    EndSearches,
    RoomState,
    RoomWrite,
    SavedRoom,
    SaveRoom,
    Sit,
    Write,
)
from samedeal_server.room.lobby import first_writes
from samedeal_server.room.step import Changed
from samedeal_server.storage import packing
from samedeal_server.storage.chat import add_lines
from samedeal_server.storage.engines.database import Database, Row, Transaction, chunks, read_among
from samedeal_server.storage.races.closing import close_races
from samedeal_server.storage.races.dailies import claim_attempts
from samedeal_server.storage.races.receipt import Receipt
from samedeal_server.storage.races.tickets import add_dodge, end_searches
from samedeal_server.storage.tournaments import tournament_notices

_SORTED_AT_ONCE = 20_000  # So many of the journal's rows take a few milliseconds.
# Another node's room of the same code is never overwritten: the NULL fails the transaction.
_SAVE = (
    "INSERT INTO rooms (code, race, state, epoch) VALUES (?, ?, ?, ?) ON CONFLICT (code) "
    "DO UPDATE SET race = excluded.race, broken = 0, "
    "state = CASE WHEN rooms.epoch = excluded.epoch THEN excluded.state END"
)


class PackedRoom(NamedTuple):
    state: bytes
    entries: list[bytes] | None  # None unless a race is running.
    record: bytes | None
    ours: bool  # If it belongs to another node, its entries are not read.
    lines: Sequence[bytes] = ()

    def unpack(self) -> SavedRoom:
        """Apart from reading, so that damage to one room raises for that room alone."""
        if self.entries == []:
            raise ValueError("The race has neither a journal nor a result")
        record, moves = packing.unpack_record_by_seat(self.record) if self.record else (None, ())
        return SavedRoom(
            state=packing.unpack_room(self.state),
            entries=packing.Entries(self.entries or ()),
            record=record,
            lines=[packing.unpack_line(line) for line in self.lines],
            recorded_moves=moves,
        )


class RoomStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def commit(self, writes: Sequence[Write]) -> Receipt:
        entries = [(w.race, w.number, w.entry) for w in writes if isinstance(w, Append)]
        if len(entries) == len(writes):
            await self._db.append(entries)
            return Receipt()
        async with self._db.transaction(as_owner=True) as tx:
            await tx.insert_many("journal", entries)
            others = [w for w in writes if not isinstance(w, (Append, ClaimAttempt))]
            receipt = await self._write(tx, others)
            if claims := [w for w in writes if isinstance(w, ClaimAttempt)]:
                receipt.attempts = await self._claim(tx, claims)
            return receipt

    async def add_if(
        self, writes: Sequence[RoomWrite], claim: Callable[[Transaction], Awaitable[bool]]
    ) -> bool:
        """Store a new room only if `claim`, in the same transaction, says yes."""
        async with self._db.transaction(as_owner=True) as tx:
            await tx.take_turn()
            if granted := await claim(tx):
                await self._write(tx, writes)
        return granted

    async def add(self, tx: Transaction, states: Sequence[RoomState]) -> None:
        """Store new rooms within a transaction that was begun `as_owner`."""
        await self._write(tx, [write for state in states for write in first_writes(state)])

    async def codes(self) -> list[str]:
        """Every room, for a server that is alone. Those set aside get another chance."""
        return [code for (code,) in await self._db.read("SELECT code FROM rooms")]

    def batches(self, codes: Sequence[str]) -> Iterator[Sequence[str]]:
        """The rooms in groups of the size that is best for `load`."""
        return chunks(codes, self._db.rooms_at_once)

    async def load(self, codes: Sequence[str]) -> dict[str, PackedRoom]:
        """Those of these rooms that exist."""
        db, epoch = self._db, self._db.epoch
        sql = (
            "SELECT code, CASE WHEN id IS NULL THEN race END, state, record, epoch "
            "FROM rooms LEFT JOIN races ON id = race WHERE code IN (...)"
        )
        rows = await read_among(db, sql, codes)
        journals: dict[str, list[bytes]] = {r[1]: [] for r in rows if r[1] and r[4] == epoch}
        sql = "SELECT race, entry FROM journal WHERE race IN (...) ORDER BY race, number"
        entries = deque(await read_among(db, sql, list(journals), at_once=db.rooms_at_once))
        while entries:  # Each row is freed as it is taken, since freeing a million takes long too.
            race, entry = entries.popleft()
            journals[race].append(entry)
            if len(entries) % _SORTED_AT_ONCE == 0:
                await asyncio.sleep(0)
        lines: dict[str, list[bytes]] = {}
        sql = "SELECT room, line FROM room_chat WHERE room IN (...) ORDER BY room, number"
        for room, line in await read_among(db, sql, codes):
            lines.setdefault(room, []).append(line)
        return {
            code: PackedRoom(state, journals.get(race), record, owner == epoch, lines.get(code, ()))
            for code, race, state, record, owner in rows
        }

    async def owners(self, codes: Sequence[str]) -> dict[str, tuple[int, RoomState]]:
        """The epoch that holds each of these rooms, and its state."""
        sql = "SELECT code, epoch, state FROM rooms WHERE broken = 0 AND code IN (...)"
        rows = await read_among(self._db, sql, codes)
        return {code: (epoch, packing.unpack_room(state)) for code, epoch, state in rows}

    async def of_race(self, race: str) -> str | None:
        rows = await self._db.read("SELECT code FROM rooms WHERE race = ? AND broken = 0", race)
        return rows[0][0] if rows else None

    async def seats(self, players: Sequence[str]) -> list[Row]:
        """Each player with each room that they sit in."""
        sql = "SELECT player, room FROM seats JOIN rooms ON code = room WHERE broken = 0"
        return await read_among(self._db, f"{sql} AND player IN (...)", players)

    async def accounts(self, players: Sequence[str]) -> dict[str, Changed]:
        """How each of these accounts stands today, as a room is told of it."""
        sql = "SELECT id, name, bot, banned, deleted_ms FROM players WHERE id IN (...)"
        return {
            id: Changed(Player(id, name, bool(bot)), ousted=bool(banned) or deleted_ms is not None)
            for id, name, bot, banned, deleted_ms in await read_among(self._db, sql, players)
        }

    async def of_player(self, player: str) -> list[RoomState]:
        sql = "SELECT state FROM seats JOIN rooms ON code = room WHERE player = ? AND broken = 0"
        return [packing.unpack_room(state) for (state,) in await self._db.read(sql, player)]

    async def set_aside(self, code: str) -> None:
        """Keep a room that does not replay, for a release that can, and let nothing wait on it."""
        async with self._db.transaction(as_owner=True) as tx:
            await tx.write("UPDATE rooms SET broken = 1 WHERE code = ?", code)
            await tx.write("UPDATE attempts SET ended = 1 WHERE ended = 0 AND room = ?", code)
            await tournament_notices.room_broke(tx, code)

    async def _claim(self, tx: Transaction, claims: Sequence[ClaimAttempt]) -> set[str]:
        await tx.take_turn()
        granted = await claim_attempts(tx, [claim.attempt for claim in claims])
        await self._write(tx, [w for c in claims if c.attempt.race in granted for w in c.room])
        return granted

    async def _write(self, tx: Transaction, writes: Sequence[RoomWrite]) -> Receipt:
        # Only the last write to each room and to each seat counts.
        rooms: dict[str, SaveRoom | None] = {}
        seats: dict[tuple[str, str], bool] = {}
        closings: list[CloseRace] = []
        racers: list[str] = []
        lines: list[AddLine | AddTournamentLine] = []
        now_ms = 0
        for write in writes:
            if isinstance(write, SaveRoom):
                rooms[write.code] = write
            elif isinstance(write, DropRoom):
                rooms[write.code] = None
            elif isinstance(write, Sit):
                seats[write.player, write.room] = write.seated
            elif isinstance(write, CloseRace):
                closings.append(write)
            elif isinstance(write, EndSearches):
                racers += write.players
                now_ms = write.wall_ms
            elif isinstance(write, Dodge):
                await add_dodge(tx, *write)
            elif isinstance(write, AddLine | AddTournamentLine):
                lines.append(write)
            else:
                assert_never(write)
        await add_lines(tx, lines)
        await tx.write_many(_SAVE, [(*room, self._db.epoch) for room in rooms.values() if room])
        dropped = [(code,) for code in rooms if not rooms[code]]
        await tx.write_many("DELETE FROM rooms WHERE code = ?", dropped)
        await tx.write_many("DELETE FROM room_chat WHERE room = ?", dropped)
        await tx.write_many(
            "INSERT INTO seats VALUES (?, ?) ON CONFLICT DO NOTHING",
            [seat for seat, seated in seats.items() if seated],
        )
        await tx.write_many(
            "DELETE FROM seats WHERE player = ? AND room = ?",
            [seat for seat, seated in seats.items() if not seated],
        )
        await end_searches(tx, racers, "racing", now_ms)
        return await close_races(tx, closings)
