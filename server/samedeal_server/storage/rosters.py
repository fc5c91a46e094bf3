"""The members of the clubs in use. A club's page and all of its tournaments share one reading."""

from functools import partial
from typing import NamedTuple

from samedeal_protocol.messages.clubs import ClubMember
from samedeal_server.base.remembered import Latest
from samedeal_server.scoring.days import timestamp
from samedeal_server.storage.engines.database import Reader
from samedeal_server.tournament_rules.tournament import Club

_KEPT = 100
_MEMBERS = (
    "SELECT player, name, bot, officer, joined_ms FROM club_members m "
    "JOIN players p ON p.id = player WHERE club = ? AND banned = 0 ORDER BY m.id"
)


class Roster(NamedTuple):
    members: dict[str, ClubMember]  # The longest-standing come first. All are given as offline.
    club: Club


class Rosters:
    def __init__(self) -> None:
        self._kept = Latest[Roster](_KEPT)

    async def read(self, db: Reader, code: str, version: int) -> Roster:
        """`version` is the club's, which grows with every change to a member's account."""
        return await self._kept.get(code, version, partial(_read, db, code))


async def _read(db: Reader, code: str) -> Roster:
    ((title,),) = await db.read("SELECT name FROM clubs WHERE code = ?", code)
    members = {
        player: ClubMember(
            player=player,
            name=name,
            bot=bool(bot),
            officer=bool(officer),
            online=False,
            racing=False,
            since=timestamp(joined_ms),
        )
        for player, name, bot, officer, joined_ms in await db.read(_MEMBERS, code)
    }
    return Roster(members, Club(title, {id: m.officer for id, m in members.items()}))
