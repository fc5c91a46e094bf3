"""The store on SQLite: one writer, and one reader that sees only what is committed."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from samedeal_protocol.records import Record
from samedeal_protocol.replies import Player
from samedeal_server.room.journal import Append, CloseRace, DropRoom, SavedRoom, SaveRoom, Write
from samedeal_server.storage import packing
from samedeal_server.storage.sqlite_file import claim
from samedeal_server.storage.store import StoreError


class SqliteStore:
    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, held: AsyncExitStack
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._held = held
        self._turn = asyncio.Lock()  # Tasks on one connection would share one transaction.

    @classmethod
    async def open(cls, path: Path) -> "SqliteStore":
        async with AsyncExitStack() as held:
            held.enter_context(claim(path))
            writer = await held.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
            reader = await held.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            await reader.executescript("PRAGMA query_only = ON;")
            return cls(writer, reader, held.pop_all())

    async def close(self) -> None:
        await self._held.aclose()

    async def commit(self, writes: Sequence[Write]) -> None:
        entries = []
        closings = []
        rooms: dict[str, SaveRoom | DropRoom] = {}  # Only the last word on each counts.
        for write in writes:
            if isinstance(write, Append):
                entries.append((write.race, write.number, packing.pack_entry(write.entry)))
            elif isinstance(write, CloseRace):
                closings.append(write)
            else:
                rooms[write.code] = write
        saved = [room for room in rooms.values() if isinstance(room, SaveRoom)]
        dropped = [room for room in rooms.values() if isinstance(room, DropRoom)]
        statements: list[tuple[str, Sequence[Sequence[Any]]]] = [
            ("INSERT INTO journal VALUES (?, ?, ?)", entries),
            ("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", saved),
            ("DELETE FROM rooms WHERE code = ?", dropped),
            ("INSERT INTO races VALUES (?, ?, ?, ?)", [_race_row(c) for c in closings]),
            ("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", _result_rows(closings)),
            ("DELETE FROM journal WHERE race = ?", [(c.record.race,) for c in closings]),
        ]
        async with self._transaction() as db:
            for sql, rows in statements:
                if rows:
                    await db.executemany(sql, rows)

    async def room_codes(self) -> list[str]:
        return [code for (code,) in await self._read("SELECT code FROM rooms")]

    async def load_room(self, code: str) -> SavedRoom | None:
        for race, state in await self._read("SELECT race, state FROM rooms WHERE code = ?", code):
            rows = await self._read(
                "SELECT entry FROM journal WHERE race = ? ORDER BY number", race
            )
            entries = [packing.unpack_entry(entry) for (entry,) in rows]
            record = await self.load_record(race) if race and not entries else None
            return SavedRoom(packing.unpack_room(state), entries, record)
        return None

    async def load_record(self, race: str) -> Record | None:
        for (packed,) in await self._read("SELECT record FROM races WHERE id = ?", race):
            return packing.unpack_record(packed)
        return None

    async def find_player(self, token_hash: bytes) -> Player | None:
        sql = "SELECT id, name, bot FROM players JOIN tokens ON player = id WHERE hash = ?"
        for id, name, bot in await self._read(sql, token_hash):
            return Player(id, name, bool(bot))
        return None

    async def add_player(
        self, player: Player, name_key: str, token_hash: bytes, wall_ms: int
    ) -> bool:
        row = (player.id, player.name, name_key, player.bot, wall_ms)
        try:
            async with self._transaction() as db:
                await db.execute("INSERT INTO players VALUES (?, ?, ?, ?, ?)", row)
                await db.execute(
                    "INSERT INTO tokens VALUES (?, ?, ?)", (token_hash, player.id, wall_ms)
                )
        except StoreError as error:
            if isinstance(error.__cause__, sqlite3.IntegrityError):
                return False
            raise
        return True

    async def declare_bot(self, player: str) -> None:
        async with self._transaction() as db:
            await db.execute("UPDATE players SET bot = 1 WHERE id = ?", (player,))

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            try:
                try:
                    await self._writer.execute("BEGIN IMMEDIATE")
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    # Even a cancelled statement runs, so the next task must not inherit it.
                    await self._writer.rollback()
                    raise
            except sqlite3.Error as error:
                raise StoreError(f"The database could not be written: {error}") from error

    async def _read(self, sql: str, *values: Any) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise StoreError(f"The database could not be read: {error}") from error


def _race_row(closing: CloseRace) -> tuple[str, str, int, bytes]:
    record = closing.record
    return record.race, record.game, closing.wall_ms, packing.pack_record(record)


def _result_rows(closings: Sequence[CloseRace]) -> list[tuple[Any, ...]]:
    return [
        (c.record.race, row.player, row.rank, row.score, row.time_ms, row.move_count, row.status)
        for c in closings
        for row in c.record.standings()
    ]
