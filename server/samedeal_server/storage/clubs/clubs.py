"""Clubs, their members and their seasons. Each method checks the caller's right itself."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.clubs import ClubInvite, ClubSummary
from samedeal_server.base.codes import new_invite, new_tournament_code
from samedeal_server.base.limits import Limits
from samedeal_server.storage.clubs import invites, membership
from samedeal_server.storage.clubs.membership import require_in
from samedeal_server.storage.engines.database import Database, Reader, Row, Transaction, in_turn


class StoredMember(NamedTuple):
    player: Player
    officer: bool
    joined_ms: int
    calendar: str


class StoredClub(NamedTuple):
    name: str
    invite: str
    season: int
    members: list[StoredMember]  # The longest-standing first, and without the banned.


class ClubStore:
    """Its methods raise Refused, and then nothing has changed. `by` is the id of whoever asks."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(
        self, by: str, name: str, key: str | None, limits: Limits, now_ms: int
    ) -> ClubInvite:
        async with in_turn(self._db) as tx:
            sql = "SELECT code FROM clubs WHERE founder = ? AND request_key = ?"
            for (club,) in await tx.read(sql, by, key):
                await require_in(tx, club, by, officer=True)
                return ClubInvite(club, await _invite_of(tx, club))
            await _require_room_in_list(tx, by, limits)
            club, invite = new_tournament_code(), new_invite()
            await tx.insert_many("clubs", [(club, name, by, key, invite, 1, 1)])
            await tx.insert_many("seasons (club, number, started_ms)", [(club, 1, now_ms)])
            await membership.add_member(tx, club, by, now_ms)
        return ClubInvite(club, invite)

    async def join(self, by: str, invite: str, limits: Limits, now_ms: int) -> str | None:
        """Returns the club, or None if the invite is no club's."""
        async with in_turn(self._db) as tx:
            for club, name in await tx.read(
                "SELECT code, name FROM clubs WHERE invite = ?", invite
            ):
                if await membership.why_not_in(tx, club, by):
                    await _require_room_in_list(tx, by, limits)
                    sql = (
                        "SELECT COUNT(*) FROM club_members JOIN players p ON p.id = player "
                        "WHERE club = ? AND banned = 0"
                    )
                    most = limits.members_per_club
                    if most is not None and (await tx.read(sql, club))[0][0] >= most:
                        raise Refused("room_full", f"{name} is full: it has {most} members")
                    await membership.add_member(tx, club, by, now_ms)
                return str(club)
        return None

    async def leave(self, by: str, club: str, now_ms: int) -> None:
        """Leaving twice is no error, so the request can be resent."""
        async with in_turn(self._db) as tx:
            if not (refusal := await membership.why_not_in(tx, club, by)):
                await membership.remove_member(tx, club, by, now_ms)
            elif refusal.code == "not_found":
                raise refusal

    async def require(self, by: str, club: str, *, officer: bool = False) -> None:
        await require_in(self._db, club, by, officer=officer)

    async def read(self, by: str, club: str) -> StoredClub:
        async with self._db.snapshot() as db:
            refusal = await membership.why_not_in(db, club, by)
            heads = await db.read("SELECT name, invite, season FROM clubs WHERE code = ?", club)
            rows = await db.read(
                "SELECT player, name, bot, officer, joined_ms, calendar FROM club_members m "
                "JOIN players p ON p.id = player WHERE club = ? AND (banned = 0 OR player = ?) "
                "ORDER BY m.id",
                club,
                by,
            )
        if refusal:
            raise refusal
        members = [
            StoredMember(Player(r[0], r[1], bool(r[2])), bool(r[3]), r[4], r[5]) for r in rows
        ]
        return StoredClub(heads[0][0], heads[0][1], heads[0][2], members)

    async def of_player(self, player: str) -> list[ClubSummary]:
        """Their `next` is left empty."""
        rows = await self._db.read(
            "SELECT code, name, (SELECT COUNT(*) FROM club_members JOIN players p ON p.id = player "
            "WHERE club = code AND banned = 0), officer "
            "FROM club_members m JOIN clubs ON code = club WHERE player = ? ORDER BY m.id",
            player,
        )
        return [
            ClubSummary(code, name, size, bool(officer), None) for code, name, size, officer in rows
        ]

    async def name_by_invite(self, invite: str) -> str | None:
        rows = await self._db.read("SELECT name FROM clubs WHERE invite = ?", invite)
        return rows[0][0] if rows else None

    async def by_calendar(self, secret: str) -> Row | None:
        """The code and the name of the club whose member has this feed."""
        rows = await self._db.read(
            "SELECT code, clubs.name FROM club_members JOIN clubs ON code = club "
            "JOIN players p ON p.id = player WHERE calendar = ? AND banned = 0",
            secret,
        )
        return rows[0] if rows else None

    async def set_officer(self, by: str, club: str, player: Player, *, officer: bool) -> None:
        async with as_officer(self._db, by, club) as tx:
            if await membership.why_not_in(tx, club, player.id):
                raise Refused("not_found", f"{player.name} is not a member of the club")
            others = await tx.read(
                "SELECT 1 FROM club_members JOIN players p ON p.id = player "
                "WHERE club = ? AND officer = 1 AND banned = 0 AND player != ?",
                club,
                player.id,
            )
            if not (officer or others):
                raise Refused("forbidden", "A club needs an officer: appoint another first")
            sql = "UPDATE club_members SET officer = ? WHERE club = ? AND player = ?"
            await tx.write(sql, int(officer), club, player.id)
            await membership.roles_changed(tx, club)

    async def remove(self, by: str, club: str, player: Player, now_ms: int) -> ClubInvite:
        async with as_officer(self._db, by, club) as tx:
            if player.id == by:
                raise Refused("forbidden", "You cannot remove yourself: leave the club instead")
            if await membership.why_not_in(tx, club, player.id):
                raise Refused("not_found", f"{player.name} is not a member of the club")
            await membership.remove_member(tx, club, player.id, now_ms)
            return ClubInvite(club, await invites.replace(tx, club))

    async def replace_invite(self, by: str, club: str) -> ClubInvite:
        async with as_officer(self._db, by, club) as tx:
            return ClubInvite(club, await invites.replace(tx, club))

    async def rename(self, by: str, club: str, name: str) -> None:
        async with as_officer(self._db, by, club) as tx:
            await tx.write(
                "UPDATE clubs SET name = ?, version = version + 1 WHERE code = ?", name, club
            )


@asynccontextmanager
async def as_officer(db: Database, by: str, club: str) -> AsyncIterator[Transaction]:
    """As `in_turn`, if the player is an officer of the club once the turn has come."""
    async with in_turn(db) as tx:
        await require_in(tx, club, by, officer=True)
        yield tx


async def _invite_of(db: Reader, club: str) -> str:
    return str((await db.read("SELECT invite FROM clubs WHERE code = ?", club))[0][0])


async def _require_room_in_list(db: Reader, player: str, limits: Limits) -> None:
    sql, most = "SELECT COUNT(*) FROM club_members WHERE player = ?", limits.clubs_per_player
    if most is not None and (await db.read(sql, player))[0][0] >= most:
        raise Refused("rate_limited", f"You are in {most} clubs: leave one first", 3_600_000)
