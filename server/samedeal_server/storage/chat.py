"""The chat of rooms and tournaments. Only the latest lines of each are kept."""

from collections.abc import Sequence

from msgspec.structs import replace

from samedeal_protocol.messages.chat import SaidEvent
from samedeal_server.room.journal import KEPT_LINES, AddLine, AddTournamentLine, Line
from samedeal_server.scoring.days import DAY_MS, timestamp
from samedeal_server.storage import packing
from samedeal_server.storage.engines.database import Database, Row, Transaction
from samedeal_server.tournament_rules.chat import TournamentLine

_LINES_REPORTED = 10
_TOURNAMENT_LINES_KEPT_MS = 45 * DAY_MS  # That is longer than its deals can stay open.


class ChatStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def latest(self) -> int:
        """The number of the newest line of any tournament."""
        return int((await self._db.read("SELECT COALESCE(MAX(id), 0) FROM tournament_chat"))[0][0])

    async def tournaments_after(self, number: int) -> list[Row]:
        """Each tournament that has a later line, with the number of its newest."""
        sql = "SELECT tournament, id FROM tournament_chat WHERE id > ? ORDER BY id"
        return list({row[0]: row for row in await self._db.read(sql, number)}.values())

    async def of_tournament(self, code: str) -> list[TournamentLine]:
        """Oldest first, with today's names."""
        rows = await self._db.read(
            "SELECT c.id, at_ms, player, name, text, emote, seen FROM tournament_chat c "
            "JOIN players p ON p.id = player WHERE tournament = ? ORDER BY c.id",
            code,
        )
        return [
            TournamentLine(
                SaidEvent(
                    tournament=code,
                    number=id,
                    at=timestamp(at_ms),
                    player=player,
                    name=name,
                    text=text,
                    emote=emote,
                ),
                frozenset(map(int, seen.split())),
            )
            for id, at_ms, player, name, text, emote, seen in rows
        ]

    async def said_by(self, player: str, room: str | None, tournament: str | None) -> list[str]:
        """The player's last lines in that room or tournament. An emote is given by its name."""
        sql = "SELECT line FROM room_chat WHERE room = ? AND player = ? ORDER BY number"
        lines = [packing.unpack_line(line) for (line,) in await self._db.read(sql, room, player)]
        sql = (
            "SELECT text, emote FROM tournament_chat "
            "WHERE tournament = ? AND player = ? ORDER BY id"
        )
        said = [
            *((line.text, line.emote) for line in lines),
            *await self._db.read(sql, tournament, player),
        ]
        return [text or f"({emote})" for text, emote in said[-_LINES_REPORTED:]]

    async def prune(self, now_ms: int) -> None:
        async with self._db.transaction() as tx:
            sql = "DELETE FROM tournament_chat WHERE at_ms < ?"
            await tx.write(sql, now_ms - _TOURNAMENT_LINES_KEPT_MS)


async def add_lines(tx: Transaction, writes: Sequence[AddLine | AddTournamentLine]) -> None:
    if in_rooms := [write for write in writes if isinstance(write, AddLine)]:
        rows = [(room, line.number, line.player.id, _without_name(line)) for room, line in in_rooms]
        await tx.insert_many("room_chat", rows)
        oldest = {room: line.number - KEPT_LINES for room, line in in_rooms}
        await tx.write_many(
            "DELETE FROM room_chat WHERE room = ? AND number <= ?", list(oldest.items())
        )
    if others := [write for write in writes if isinstance(write, AddTournamentLine)]:
        await tx.take_turn()  # So lines are committed in the order of their numbers.
        tx.signal("chat")
        await tx.insert_many(
            "tournament_chat (tournament, player, at_ms, text, emote, seen)",
            [(*write[:-1], " ".join(map(str, write.seen))) for write in others],
        )
        await tx.write_many(
            "DELETE FROM tournament_chat WHERE tournament = ? AND id <= (SELECT id FROM "
            "tournament_chat WHERE tournament = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
            [(code, code, KEPT_LINES) for code in {write.tournament for write in others}],
        )


async def erase(tx: Transaction, player: str) -> None:
    for table in ("room_chat", "tournament_chat"):
        await tx.write(f"DELETE FROM {table} WHERE player = ?", player)


def _without_name(line: Line) -> bytes:
    return packing.pack(replace(line, player=replace(line.player, name="")))
