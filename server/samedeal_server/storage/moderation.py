"""What an operator can do. Each action, its effects and its line in the log are one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.standings import has_sole_winner
from samedeal_server.base.names import Name
from samedeal_server.storage import board_rows, players, tournament_notices
from samedeal_server.storage.database import Database, Transaction
from samedeal_server.storage.player_names import make_way, name_key, outline_key


class Action(NamedTuple):
    at_ms: int
    action: str
    subject: str
    reason: str


class Moderation:
    """Its methods raise Refused, and then nothing has changed. Players are named by id."""

    def __init__(self, db: Database, now_ms: int, reason: str = "") -> None:
        self._db = db
        self._now_ms = now_ms
        self._reason = reason

    async def log(self) -> list[Action]:
        sql = "SELECT at_ms, action, subject, reason FROM actions ORDER BY id"
        return [Action(*row) for row in await self._db.read(sql)]

    async def void(self, race: str, player: str | None) -> int:
        """Strike one result of a race, or all. Both sides' ratings go back. Returns how many."""
        subject = f"race {race}" + (f", player {player}" if player else "")
        async with self._logged("void", subject) as tx:
            rows = await tx.read("SELECT player, game, voided FROM results WHERE race = ?", race)
            if not rows:
                raise Refused("not_found", f"There is no finished race {quoted(race)}")
            chosen = [row for row in rows if player in (None, row[0])]
            if not chosen:
                raise Refused("not_found", f"That player has no result in race {race}")
            if not (standing := [(id, game) for id, game, voided in chosen if not voided]):
                raise Refused("forbidden", "That is void already")
            for id, game in standing:
                await tx.write(
                    "UPDATE results SET voided = 1 WHERE race = ? AND player = ?", race, id
                )
                await board_rows.post_dailies(tx, id, game)
            await _unrate(tx, race)
            await tournament_notices.result_voided(tx, race, player)
        return len(standing)

    async def rename(self, player: str, name: Name) -> None:
        async with self._logged("rename", f"player {player}") as tx:
            if refusal := await make_way(tx, name, player, self._now_ms):
                raise refusal
            key = name_key(name)
            await tx.write(
                "UPDATE players SET name = ?, name_key = ?, outline_key = ?, outlined_for = ? "
                "WHERE id = ?",
                *(name.shown, key, outline_key(name.shown), key, player),
            )
            await players.announce_change(tx, player, self._now_ms)

    async def ban(self, player: str, *, banned: bool) -> None:
        async with self._logged("ban" if banned else "unban", f"player {player}") as tx:
            await tx.write("UPDATE players SET banned = ? WHERE id = ?", int(banned), player)
            await players.announce_change(tx, player, self._now_ms)

    async def recover(self, player: str, code: bytes, expires_ms: int) -> None:
        async with self._logged("recover", f"player {player}") as tx:
            await players.replace_secret(tx, code, player, "link", self._now_ms, expires_ms)

    @asynccontextmanager
    async def _logged(self, action: str, subject: str) -> AsyncIterator[Transaction]:
        async with self._db.transaction() as tx:
            await tx.take_turn()
            yield tx
            await tx.write(
                "INSERT INTO actions (at_ms, action, subject, reason) VALUES (?, ?, ?, ?)",
                *(self._now_ms, action, subject, self._reason),
            )


async def _unrate(tx: Transaction, race: str) -> None:
    rows = await tx.read(
        "SELECT player, game, mu_change, rank FROM results "
        "WHERE race = ? AND mu_change IS NOT NULL",
        race,
    )
    outright = has_sole_winner(row[3] for row in rows)
    for player, game, change, rank in rows:
        await tx.write(
            "UPDATE ratings SET mu = mu - ?, races = races - 1, wins = wins - ? "
            "WHERE player = ? AND game = ?",
            *(change, int(rank == 1 and outright), player, game),
        )
        await board_rows.post_rating(tx, player, game)
    await tx.write("UPDATE results SET mu_change = NULL, rating_change = NULL WHERE race = ?", race)
