"""The operator's actions on players and results. Servers learn of them from the database."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer

from samedeal_protocol.errors import SamedealError
from samedeal_protocol.replies import Player
from samedeal_server.accounts.lookup import find_account
from samedeal_server.accounts.new_names import read_new_name
from samedeal_server.app.logs import printable
from samedeal_server.base import codes
from samedeal_server.base.clock import SystemClock
from samedeal_server.commands.flags import Db
from samedeal_server.room.house import is_house
from samedeal_server.scoring.days import DAY_MS, timestamp
from samedeal_server.storage.moderation import Moderation
from samedeal_server.storage.opening import locate, open_database
from samedeal_server.storage.players import PlayerStore

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="A name or an id.")]
Reason = Annotated[str, typer.Option(help="For the log.")]


class _Operator(Moderation):
    async def find(self, typed: str) -> Player:
        player = (await find_account(PlayerStore(self._db), typed)).player
        if is_house(player.id):
            raise SamedealError(f"{player.name} is a house bot, and cannot be changed")
        return player


def _act(db: str | None, reason: str, action: Callable[[_Operator], Awaitable[list[str]]]) -> None:
    async def run() -> list[str]:
        database = await open_database(locate(db), serving=False)
        try:
            return await action(_Operator(database, SystemClock().now().wall_ms, reason))
        finally:
            await database.close()

    for line in asyncio.run(run()):
        print(printable(line))


def void(
    race: Annotated[str, typer.Argument(help="Its id, or a link to it.")],
    player: Annotated[str | None, typer.Option(help="Only this player's result.")] = None,
    reason: Reason = "",
    db: Db = None,
) -> None:
    """Strike a race's results from the boards, and take back its rating changes."""
    id = race.strip().rstrip("/").rpartition("/")[2].lower()

    async def action(operator: _Operator) -> list[str]:
        count = await operator.void(
            id, None if player is None else (await operator.find(player)).id
        )
        return [f"Voided {count} result{'s' * (count > 1)} of race {id}."]

    _act(db, reason, action)


def rename(player: Who, name: str, reason: Reason = "", db: Db = None) -> None:
    """Give a player another name, everywhere."""

    async def action(operator: _Operator) -> list[str]:
        found, new = await operator.find(player), read_new_name(name)
        await operator.rename(found.id, new)
        return [f"{found.name} ({found.id}) is now {new.shown}."]

    _act(db, reason, action)


def ban(player: Who, reason: Reason = "", db: Db = None) -> None:
    """Sign a player out for good, and take them off every board."""

    async def action(operator: _Operator) -> list[str]:
        found = await operator.find(player)
        await operator.ban(found.id, banned=True)
        return [f"{found.name} ({found.id}) is banned."]

    _act(db, reason, action)


def unban(player: Who, reason: Reason = "", db: Db = None) -> None:
    """Let a player back in, and back on the boards."""

    async def action(operator: _Operator) -> list[str]:
        found = await operator.find(player)
        await operator.ban(found.id, banned=False)
        return [f"{found.name} ({found.id}) is not banned."]

    _act(db, reason, action)


def recover(player: Who, reason: Reason = "", db: Db = None) -> None:
    """Make a code that signs a player in once, within a day."""

    async def action(operator: _Operator) -> list[str]:
        found, code = await operator.find(player), codes.new_recovery_key()
        await operator.recover(
            found.id, codes.hash_code(code), SystemClock().now().wall_ms + DAY_MS
        )
        return [f"Give this to {found.name} alone:", f"  samedeal account sign-in {code}"]

    _act(db, reason, action)


def log(db: Db = None) -> None:
    """List what has been done with these commands."""

    async def action(operator: _Operator) -> list[str]:
        return [
            f"{timestamp(each.at_ms)} {each.action} {each.subject}: {each.reason}".rstrip(": ")
            for each in await operator.log()
        ] or ["Nothing has been done."]

    _act(db, "", action)


COMMANDS: tuple[Callable[..., None], ...] = (void, rename, ban, unban, recover, log)
