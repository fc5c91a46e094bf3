"""Players, and the secrets that they sign in with."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from samedeal_protocol.replies import Player
from samedeal_server.base.codes import hash_code
from samedeal_server.base.names import Name
from samedeal_server.storage import board_rows, membership, tournament_notices
from samedeal_server.storage.chat import erase_if_ousted
from samedeal_server.storage.database import Database, Reader, Row, Transaction, read_among
from samedeal_server.storage.notices import post_notice
from samedeal_server.storage.player_names import make_way, name_key, outline_key, outline_some

SecretKind = Literal["token", "revoked", "link", "recovery"]

_ACCOUNT = "id, name, bot, banned, players.created_ms, deleted_ms"
# The row stays, or a `hello` with the old token and a name would register a new player.
_REVOKE = "UPDATE secrets SET kind = 'revoked', device_name = NULL"


class Account(NamedTuple):
    player: Player
    banned: bool
    created_ms: int
    deleted: bool


class StoredSecret(NamedTuple):
    hash: bytes
    kind: SecretKind
    created_ms: int
    device_name: str | None


class PlayerStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def by_token(self, hash: bytes) -> tuple[Account, SecretKind] | None:
        sql = (
            f"SELECT {_ACCOUNT}, kind FROM players JOIN secrets ON player = id "
            "WHERE hash = ? AND kind IN ('token', 'revoked')"
        )
        for row in await self._db.read(sql, hash):
            return _account(row), row[-1]
        return None

    async def by_id(self, id: str) -> Account | None:
        rows = await self._db.read(f"SELECT {_ACCOUNT} FROM players WHERE id = ?", id)
        return _account(rows[0]) if rows else None

    async def by_name(self, name: Name) -> Account | None:
        sql = f"SELECT {_ACCOUNT} FROM players WHERE name_key = ? AND deleted_ms IS NULL"
        rows = await self._db.read(sql, name_key(name))
        return _account(rows[0]) if rows else None

    async def is_moderator(self, player: str) -> bool:
        return bool(await self._db.read("SELECT 1 FROM moderators WHERE player = ?", player))

    async def is_invited(self, invite: str, now_ms: int) -> bool:
        """Whether this is the operator's invite, or a club's."""
        sql = (
            "SELECT 1 FROM site_invite WHERE hash = ? AND expires_ms > ? "
            "UNION SELECT 1 FROM clubs WHERE invite = ?"
        )
        return bool(await self._db.read(sql, hash_code(invite), now_ms, invite))

    async def secrets(self, player: str) -> list[StoredSecret]:
        """Oldest first."""
        sql = (
            "SELECT hash, kind, created_ms, device_name FROM secrets WHERE player = ? "
            "ORDER BY created_ms, hash"
        )
        return [StoredSecret(*row) for row in await self._db.read(sql, player)]

    async def add(self, player: Player, name: Name, token: bytes | None, now_ms: int) -> bool:
        """False if the id or the token is in use. Raises Refused if the name is not free."""
        async with self._db.transaction() as tx:
            await tx.take_turn()
            if await tx.read("SELECT 1 FROM secrets WHERE hash = ?", token):
                return False
            if not (refusal := await make_way(tx, name, player.id, now_ms)):
                key = name_key(name)
                added = await tx.read(
                    "INSERT INTO players "
                    "(id, name, name_key, outline_key, outlined_for, bot, created_ms) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
                    *(player.id, player.name, key, outline_key(name.shown), key),
                    *(int(player.bot), now_ms),
                )
                if added and token:
                    await add_secret(tx, token, player.id, "token", now_ms)
                return bool(added)
        raise refusal  # Raising it within the transaction would cost PostgreSQL a connection.

    async def outline_names(self) -> None:
        """Catch up with what an earlier release registered, in short transactions."""
        more = True
        while more:
            async with self._db.transaction() as tx:
                await tx.take_turn()
                more = await outline_some(tx)

    async def issue(
        self, hash: bytes, player: str, kind: SecretKind, now_ms: int, expires_ms: int | None
    ) -> None:
        """Store a link code or a recovery key, in place of the player's earlier one."""
        async with self._db.transaction() as tx:
            await tx.take_turn()
            await replace_secret(tx, hash, player, kind, now_ms, expires_ms)
            if kind == "recovery":
                await post_notice(tx, player, now_ms)

    async def redeem(self, code: bytes, token: bytes, now_ms: int, devices: int | None) -> bool:
        """Give the code's player this token. Past `devices` tokens, the oldest is revoked."""
        async with self._db.transaction() as tx:
            await tx.take_turn()
            rows = await tx.read(
                "SELECT player FROM secrets WHERE hash = ? "
                "AND (kind = 'recovery' OR kind = 'link' AND expires_ms > ?)",
                code,
                now_ms,
            )
            if not rows or await tx.read("SELECT 1 FROM secrets WHERE hash = ?", token):
                return False
            ((player,),) = rows
            await tx.write("DELETE FROM secrets WHERE hash = ? AND kind = 'link'", code)
            tokens = await tx.read(
                "SELECT hash FROM secrets WHERE player = ? AND kind = 'token' "
                "ORDER BY created_ms DESC",
                player,
            )
            if devices is not None and len(tokens) >= devices:
                await _revoke(tx, player, [hash for (hash,) in tokens[devices - 1 :]], now_ms)
            await add_secret(tx, token, player, "token", now_ms)
            await post_notice(tx, player, now_ms)
        return True

    async def name_device(self, token: bytes, name: str, now_ms: int) -> None:
        async with self._db.transaction() as tx:
            await tx.take_turn()
            for (player,) in await tx.read(
                "UPDATE secrets SET device_name = ? "
                "WHERE hash = ? AND kind = 'token' AND COALESCE(device_name, '') != ? "
                "RETURNING player",
                *(name, token, name),
            ):
                await post_notice(tx, player, now_ms)

    async def revoke(self, player: str, tokens: Sequence[bytes], now_ms: int) -> None:
        async with self._db.transaction() as tx:
            await tx.take_turn()
            await _revoke(tx, player, tokens, now_ms)
            # Whoever had one of those tokens may have made a link code with it.
            await tx.write("DELETE FROM secrets WHERE player = ? AND kind = 'link'", player)

    async def declare_bot(self, player: str, now_ms: int) -> None:
        async with self._db.transaction() as tx:
            await tx.take_turn()
            await tx.write("UPDATE players SET bot = 1 WHERE id = ?", player)
            await announce_change(tx, player, now_ms)

    async def delete(self, player: str, now_ms: int) -> None:
        async with self._db.transaction() as tx:
            await tx.take_turn()
            await outline_some(tx)  # The name is held by its outline too, which needs the name.
            await tx.write(
                "UPDATE players SET name = '', deleted_ms = ? WHERE id = ?", now_ms, player
            )
            await tx.write(f"{_REVOKE} WHERE player = ?", player)
            await tx.write(
                "UPDATE actions SET undo = NULL WHERE action = 'rename' AND player = ?", player
            )
            await announce_change(tx, player, now_ms)


async def names_of(db: Reader, players: Sequence[str]) -> dict[str, str]:
    rows = await read_among(db, "SELECT id, name FROM players WHERE id IN (...)", players)
    return {row[0]: row[1] for row in rows}


async def announce_change(tx: Transaction, player: str, now_ms: int) -> None:
    """Boards, tournaments, clubs and running servers follow a change to a player."""
    await board_rows.post_player(tx, player)
    await erase_if_ousted(tx, player)
    await tournament_notices.account_changed(tx, player)
    await membership.account_changed(tx, player, now_ms)
    await post_notice(tx, player, now_ms)


async def add_secret(
    tx: Transaction,
    hash: bytes,
    player: str,
    kind: SecretKind,
    now_ms: int,
    until: int | None = None,
) -> None:
    row = (hash, player, kind, now_ms, until)
    await tx.insert_many("secrets (hash, player, kind, created_ms, expires_ms)", [row])


async def replace_secret(
    tx: Transaction, hash: bytes, player: str, kind: SecretKind, now_ms: int, until: int | None
) -> None:
    await tx.write("DELETE FROM secrets WHERE player = ? AND kind = ?", player, kind)
    await add_secret(tx, hash, player, kind, now_ms, until)


async def _revoke(tx: Transaction, player: str, tokens: Sequence[bytes], now_ms: int) -> None:
    await tx.write_many(f"{_REVOKE} WHERE hash = ?", [(token,) for token in tokens])
    await post_notice(tx, player, now_ms)


def _account(row: Row) -> Account:
    id, name, bot, banned, created_ms, deleted_ms = row[:6]
    return Account(Player(id, name, bool(bot)), bool(banned), created_ms, deleted_ms is not None)
