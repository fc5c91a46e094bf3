"""Clubs and their members. A change reads the club in its turn, and `club_rules` decides it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.clubs import ClubInvite, ClubMember, ClubSummary, Invitation
from samedeal_server.base.codes import new_invite, new_token, new_tournament_code
from samedeal_server.base.limits import Limits
from samedeal_server.club_rules.club import Club, Member, check_room_for_a_club
from samedeal_server.storage.clubs import invites, membership
from samedeal_server.storage.clubs.membership import require_in
from samedeal_server.storage.engines.database import Database, Reader, Row, Transaction, in_turn
from samedeal_server.storage.rosters import Rosters


class ClubStore:
    """Its methods raise Refused, and then nothing has changed. `by` is the id of whoever asks."""

    def __init__(self, db: Database, rosters: Rosters) -> None:
        self._db = db
        self._rosters = rosters

    async def add(
        self, founder: Player, name: str, key: str | None, limits: Limits, now_ms: int
    ) -> ClubInvite:
        by = founder.id
        async with in_turn(self._db) as tx:
            sql = "SELECT code, invite FROM clubs WHERE founder = ? AND request_key = ?"
            for code, invite in await tx.read(sql, by, key):
                await require_in(tx, code, by, officer=True)
                return ClubInvite(code, invite)
            check_room_for_a_club(await _clubs_joined(tx, by), limits)
            code, invite = new_tournament_code(), new_invite()
            await tx.insert_many("clubs", [(code, name, by, key, invite, 1, 1)])
            await tx.insert_many("seasons (club, number, started_ms)", [(code, 1, now_ms)])
            async with membership.changing(tx, code, by, now_ms) as club:
                club.members[by] = Member(founder, now_ms, new_token(), officer=True)
        return ClubInvite(code, invite)

    async def invitation(self, invite: str, now_ms: int) -> Invitation | None:
        """None if the invite is wrong."""
        if (code := await invites.club_of(self._db, invite, now_ms)) is None:
            return None
        names = await self._db.read("SELECT name FROM clubs WHERE code = ?", code)
        return Invitation(names[0][0] if names else None)

    async def join(self, player: Player, invite: str, limits: Limits, now_ms: int) -> str | None:
        """Returns the club, or None if the invite is no club's."""
        async with in_turn(self._db) as tx:
            for (code,) in await tx.read("SELECT code FROM clubs WHERE invite = ?", invite):
                joined = await _clubs_joined(tx, player.id)
                async with membership.changing(tx, code, player.id, now_ms) as club:
                    club.join(Member(player, now_ms, new_token()), joined, limits)
                return club.code
        return None

    @asynccontextmanager
    async def changing(self, code: str, about: str, now_ms: int) -> AsyncIterator[Club]:
        """The club, for a change about one player. The caller has it alone, on any node."""
        async with in_turn(self._db) as tx, membership.changing(tx, code, about, now_ms) as club:
            yield club

    async def require(self, by: str, club: str, *, officer: bool = False) -> None:
        await require_in(self._db, club, by, officer=officer)

    async def read(self, by: str, code: str) -> Club:
        """It holds only this member."""
        club = await self.among(code, [by])
        club.require(by)
        return club

    async def among(self, code: str, players: Sequence[str]) -> Club:
        """It holds only those of these players who are members."""
        return await membership.read(self._db, code, only=players)

    async def version(self, code: str) -> int:
        """It grows whenever `members` would give something else."""
        return int((await self._db.read("SELECT version FROM clubs WHERE code = ?", code))[0][0])

    async def members(self, code: str, version: int) -> list[ClubMember]:
        """They are no older than that version."""
        return [*(await self._rosters.read(self._db, code, version)).members.values()]

    async def member_ids(self, club: str) -> frozenset[str]:
        rows = await self._db.read("SELECT player FROM club_members WHERE club = ?", club)
        return frozenset(player for (player,) in rows)

    async def of_player(self, player: str) -> list[ClubSummary]:
        """Their `next` is left empty."""
        async with self._db.snapshot() as db:
            rows = await db.read(
                "SELECT code, name, (SELECT COUNT(*) FROM club_members "
                "JOIN players p ON p.id = player WHERE club = code AND banned = 0), officer "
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

    async def replace_invite(self, by: str, club: str, invite: str) -> None:
        async with as_officer(self._db, by, club) as tx:
            await invites.replace(tx, club, invite)

    async def rename(self, by: str, club: str, name: str) -> None:
        async with as_officer(self._db, by, club) as tx:
            await membership.rename(tx, club, name)


@asynccontextmanager
async def as_officer(db: Database, by: str, club: str) -> AsyncIterator[Transaction]:
    """As `in_turn`, if the player is an officer of the club once the turn has come."""
    async with in_turn(db) as tx:
        await require_in(tx, club, by, officer=True)
        yield tx
        tx.signal("club", club)


async def _clubs_joined(db: Reader, player: str) -> int:
    return int((await db.read("SELECT COUNT(*) FROM club_members WHERE player = ?", player))[0][0])
