"""Reading a club with its members, and writing what changed. Call `take_turn` before a change."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Player
from samedeal_server.club_rules.club import Club, Member
from samedeal_server.storage.clubs import invites
from samedeal_server.storage.engines.database import Reader, Transaction, read_among
from samedeal_server.storage.tournaments import tournament_notices
from samedeal_server.tournament_rules import titles

_MEMBERS = (
    "SELECT player, name, bot, joined_ms, calendar, officer, banned FROM club_members m "
    "JOIN players p ON p.id = player WHERE club = ?"
)
_ACTIVE = (
    "SELECT COUNT(*) FROM club_members "
    "WHERE club = ? AND player NOT IN (SELECT id FROM players WHERE banned = 1)"
)


async def read(db: Reader, code: str, *, only: Sequence[str] | None = None) -> Club:
    """With `only`, the other members are left out. Raises Refused."""
    heads = await db.read("SELECT name, invite, season FROM clubs WHERE code = ?", code)
    if not heads:
        raise Refused("not_found", f"There is no club {quoted(code)}")
    if only is None:
        rows = await db.read(f"{_MEMBERS} ORDER BY m.id", code)
    else:
        rows = await read_among(db, f"{_MEMBERS} AND player IN (...)", only, code)
    members = {
        id: Member(Player(id, name, bool(bot)), joined_ms, calendar, bool(officer), bool(banned))
        for id, name, bot, joined_ms, calendar, officer, banned in rows
    }
    ((name, invite, season),) = heads
    return Club(code=code, name=name, invite=invite, season=season, members=members)


async def officers_of(db: Reader, code: str) -> list[str]:
    """Those who are not banned, with the longest-standing first."""
    rows = await db.read(f"{_MEMBERS} AND officer = 1 AND banned = 0 ORDER BY m.id", code)
    return [row[0] for row in rows]


async def _read_to_change(db: Reader, code: str, about: str) -> Club:
    """The officers and this player. All the members are read only if one may have to step in."""
    if not (others := set(await officers_of(db, code)) - {about}):
        return await read(db, code)
    club = await read(db, code, only=[about, *others])
    ((active,),) = await db.read(_ACTIVE, code)
    return replace(club, unread=active - len(club.active))


async def require_in(db: Reader, club: str, player: str, *, officer: bool = False) -> None:
    (await read(db, club, only=[player])).require(player, officer=officer)


@asynccontextmanager
async def changing(tx: Transaction, code: str, about: str, now_ms: int) -> AsyncIterator[Club]:
    """For a change about one player. Whatever is done to members and the invite is then stored."""
    before = await _read_to_change(tx, code, about)
    club = replace(before, members=before.members.copy())
    yield club
    if club == before:
        return
    for player in before.members.keys() | club.members.keys():
        if before.members.get(player) != club.members.get(player):
            tx.signal("memberships", player)
    await tx.write_many(
        "INSERT INTO club_members (club, player, officer, joined_ms, calendar) "
        "VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (club, player) DO UPDATE SET officer = excluded.officer",
        [
            (code, id, int(member.officer), member.joined_ms, member.calendar)
            for id, member in club.members.items()
            if member != before.members.get(id)
        ],
    )
    for player in before.members.keys() - club.members.keys():
        await tx.write("DELETE FROM club_members WHERE club = ? AND player = ?", code, player)
        await invites.add_holder(tx, player, code)
        await tournament_notices.member_left(tx, code)
    if club.invite is None:
        await tx.write("UPDATE clubs SET invite = NULL, request_key = NULL WHERE code = ?", code)
        await tx.write("DELETE FROM schedules WHERE club = ?", code)
        await tx.write("DELETE FROM receivers WHERE club = ?", code)
        await tournament_notices.weeks_called_off(tx, code, "", now_ms)
    elif club.invite != before.invite:
        await invites.replace(tx, code, club.invite)
    await _raise_version(tx, code)


async def rename(tx: Transaction, club: str, name: str) -> None:
    await tx.write("UPDATE clubs SET name = ?, version = version + 1 WHERE code = ?", name, club)
    tx.signal("club", club)


async def name_changed(tx: Transaction, player: str, before: str, after: str) -> None:
    """The names of the clubs that the player founded follow the player's."""
    for club, name in await tx.read("SELECT code, name FROM clubs WHERE founder = ?", player):
        if (title := titles.renamed(name, before, after)) != name:
            await rename(tx, club, title)


async def account_changed(tx: Transaction, player: str, now_ms: int) -> None:
    sql = (
        "SELECT club, deleted_ms, EXISTS (SELECT 1 FROM club_members o JOIN players a "
        "ON a.id = o.player WHERE o.club = m.club AND o.officer = 1 AND a.banned = 0) "
        "FROM club_members m JOIN players p ON p.id = m.player WHERE m.player = ?"
    )
    for code, deleted_ms, has_an_officer in await tx.read(sql, player):
        if deleted_ms is not None:
            async with changing(tx, code, player, now_ms) as club:
                club.leave(player)
        elif not has_an_officer:
            async with changing(tx, code, player, now_ms) as club:
                club.keep_an_officer()
        await _raise_version(tx, code)  # A ban changes who counts as a member.


async def _raise_version(tx: Transaction, club: str) -> None:
    await tx.write("UPDATE clubs SET version = version + 1 WHERE code = ?", club)
    tx.signal("club", club)
