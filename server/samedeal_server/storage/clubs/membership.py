"""Who belongs to a club, and who its officers are. Call `take_turn` before any change."""

from samedeal_protocol.errors import Refused, quoted
from samedeal_server.base.codes import new_token
from samedeal_server.storage.clubs import invites
from samedeal_server.storage.engines.database import Reader, Transaction
from samedeal_server.storage.tournaments import tournament_notices
from samedeal_server.tournament_rules import titles


async def why_not_in(
    db: Reader, club: str, player: str, *, officer: bool = False
) -> Refused | None:
    """None if the player is a member of the club or, with `officer`, one of its officers."""
    rows = await db.read(
        "SELECT officer FROM clubs LEFT JOIN club_members ON club = code AND player = ? "
        "WHERE code = ?",
        player,
        club,
    )
    if not rows:
        return Refused("not_found", f"There is no club {quoted(club)}")
    if rows[0][0] is None:
        return Refused("forbidden", "That is for the club's members: ask an officer for an invite")
    if officer and not rows[0][0]:
        return Refused("forbidden", "Only the club's officers can do that")
    return None


async def require_in(db: Reader, club: str, player: str, *, officer: bool = False) -> None:
    if refusal := await why_not_in(db, club, player, officer=officer):
        raise refusal


async def add_member(tx: Transaction, club: str, player: str, now_ms: int) -> None:
    row = (club, player, 0, now_ms, new_token())
    await tx.insert_many("club_members (club, player, officer, joined_ms, calendar)", [row])
    await roles_changed(tx, club)


async def remove_member(tx: Transaction, club: str, player: str, now_ms: int) -> None:
    """When the last one goes, the club ends: nobody can join it, and it holds nothing more."""
    await tx.write("DELETE FROM club_members WHERE club = ? AND player = ?", club, player)
    await invites.add_holder(tx, player, club)
    await roles_changed(tx, club)
    await tournament_notices.member_left(tx, club)
    if not await tx.read("SELECT 1 FROM club_members WHERE club = ? LIMIT 1", club):
        await tx.write("UPDATE clubs SET invite = NULL, request_key = NULL WHERE code = ?", club)
        await tx.write("DELETE FROM schedules WHERE club = ?", club)
        await tournament_notices.weeks_called_off(tx, club, "", now_ms)


async def roles_changed(tx: Transaction, club: str) -> None:
    """If no officer is left who can sign in, the longest-standing person becomes one."""
    await tx.write(
        "UPDATE club_members SET officer = 1 WHERE id = (SELECT m.id FROM club_members m "
        "JOIN players p ON p.id = player WHERE club = ? AND banned = 0 "
        "ORDER BY officer DESC, bot, m.id LIMIT 1)",
        club,
    )
    await tx.write("UPDATE clubs SET version = version + 1 WHERE code = ?", club)


async def name_changed(tx: Transaction, player: str, before: str, after: str) -> None:
    """The names of the clubs that the player founded follow the player's."""
    for club, name in await tx.read("SELECT code, name FROM clubs WHERE founder = ?", player):
        if (title := titles.renamed(name, before, after)) != name:
            sql = "UPDATE clubs SET name = ?, version = version + 1 WHERE code = ?"
            await tx.write(sql, title, club)


async def account_changed(tx: Transaction, player: str, now_ms: int) -> None:
    sql = (
        "SELECT club, deleted_ms FROM club_members JOIN players p ON p.id = player WHERE player = ?"
    )
    for club, deleted_ms in await tx.read(sql, player):
        if deleted_ms is None:
            await roles_changed(tx, club)
        else:
            await remove_member(tx, club, player, now_ms)
