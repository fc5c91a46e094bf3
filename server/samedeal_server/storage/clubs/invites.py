"""Clubs' and the operator's invites, and who knows them. Call `take_turn` before a change."""

from samedeal_server.base.codes import hash_code, new_invite
from samedeal_server.storage.engines.database import Reader, Transaction

_OPERATOR = ""  # It stands for the club of the operator's invite.


async def club_of(db: Reader, invite: str, now_ms: int) -> str | None:
    """None if the invite is wrong. The operator's has an empty club."""
    if await db.read(
        "SELECT 1 FROM site_invite WHERE hash = ? AND expires_ms > ?", hash_code(invite), now_ms
    ):
        return _OPERATOR
    rows = await db.read("SELECT code FROM clubs WHERE invite = ?", invite)
    return rows[0][0] if rows else None


async def add_holder(tx: Transaction, player: str, club: str) -> None:
    await tx.write("INSERT INTO invite_holders VALUES (?, ?) ON CONFLICT DO NOTHING", player, club)


async def replace(tx: Transaction, club: str, invite: str) -> None:
    """A club that has ended gets none."""
    await tx.write(
        "UPDATE clubs SET invite = ? WHERE code = ? AND invite IS NOT NULL", invite, club
    )
    await tx.write("DELETE FROM invite_holders WHERE club = ?", club)


async def end_operators(tx: Transaction) -> None:
    await tx.write("DELETE FROM site_invite")
    await tx.write("DELETE FROM invite_holders WHERE club = ?", _OPERATOR)


async def end_those_known_to(tx: Transaction, player: str) -> None:
    """So that a banned player cannot come back under another name."""
    for (club,) in await tx.read(
        "SELECT club FROM invite_holders WHERE player = ? "
        "UNION SELECT club FROM club_members WHERE player = ?",
        player,
        player,
    ):
        await (end_operators(tx) if club == _OPERATOR else replace(tx, club, new_invite()))
