"""Making tournaments, and finding them: by code, by player, and by when they are due."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from samedeal_protocol.errors import Refused
from samedeal_server.fair_play.findings import FOR_OFFICIALS, Finding
from samedeal_server.room.seal import TournamentSeal
from samedeal_server.storage import packing
from samedeal_server.storage.engines.database import (
    Database,
    Reader,
    Row,
    Transaction,
    in_turn,
    read_among,
)
from samedeal_server.storage.rosters import Rosters
from samedeal_server.storage.tournaments import careers, tournament_rows
from samedeal_server.storage.tournaments.final_ranks import FinalRanks
from samedeal_server.storage.tournaments.late_news import ANY_DEAL, states_of
from samedeal_server.storage.tournaments.tournament_notices import latest_version
from samedeal_server.storage.tournaments.tournament_rows import (
    HEADS,
    PEOPLE,
    SEATS,
    Head,
    Stored,
    attempt_of,
    person_of,
)
from samedeal_server.tournament_rules.state import State
from samedeal_server.tournament_rules.tournament import Career, Club, Findings, Tournament

_OWN_LISTED = 100
_PUBLIC_LISTED = 50
_HAS_ORGANISER = (
    "(EXISTS (SELECT 1 FROM players p WHERE p.id = t.organiser AND t.club IS NULL "
    "AND banned = 0 AND deleted_ms IS NULL) "
    "OR EXISTS (SELECT 1 FROM club_members m JOIN players p ON p.id = m.player "
    "WHERE m.club = t.club AND officer = 1 AND banned = 0))"
)


class Timing(NamedTuple):
    code: str
    version: int
    due_ms: int | None
    finished_ms: int | None


class PlayedDeal(NamedTuple):
    seal: TournamentSeal
    lifted: bool  # If not, it may still be due to be lifted.


class TournamentStore:
    def __init__(self, db: Database, rosters: Rosters) -> None:
        self._db = db
        self._rosters = rosters
        self.final_ranks = FinalRanks()

    async def add(
        self,
        tournament: Tournament,
        key: str | None,
        most_open: int | None,
        require_right: Callable[[Reader], Awaitable[None]],
    ) -> str:
        """Returns its code, or that of the organiser's one with this key. Raises Refused."""
        organiser = tournament.state.organiser
        async with in_turn(self._db) as tx:
            if earlier := await _by_key(tx, organiser, key):
                return earlier
            await require_right(tx)
            if refusal := await _why_too_many(tx, organiser, most_open):
                raise refusal
            await tournament_rows.insert(tx, tournament, key)
        return tournament.state.code

    async def by_key(self, organiser: str, key: str | None) -> str | None:
        return await _by_key(self._db, organiser, key)

    async def head(self, code: str) -> Head | None:
        rows = await self._db.read(f"{HEADS} WHERE t.code = ?", code)
        return Head(*rows[0]) if rows else None

    async def read(self, db: Reader, code: str, known: Stored | None) -> Stored:
        return await tournament_rows.read(db, self._rosters, code, known)

    async def state(self, code: str) -> State:
        sql = "SELECT state, (SELECT MAX(number) FROM late_news) FROM tournaments WHERE code = ?"
        ((packed, news),) = await self._db.read(sql, code)
        if news is None:
            return packing.unpack_tournament(packed)
        async with self._db.snapshot(urgent=True) as db:
            ((packed, _),) = await db.read(sql, code)
            return (await states_of(db, [packed]))[0]

    async def career(self, player: str, most_races: int, now_ms: int) -> Career:
        return await careers.of_player(self._db, player, most_races, now_ms)

    async def look_up_careers(
        self, tournaments: Sequence[Tournament], players: Sequence[str], now_ms: int
    ) -> None:
        for tournament in tournaments:
            await careers.look_up(self._db, tournament, players, now_ms)

    async def findings(self, players: Sequence[str]) -> Findings:
        """What officials may see of these players' games."""
        found: Findings = {}
        sql = (
            "SELECT race, player, kind, message, other FROM signals "
            f"WHERE dismissed = 0 AND kind IN {FOR_OFFICIALS} AND player IN (...)"
        )
        for race, player, *seen in await read_among(self._db, sql, players):
            found.setdefault((race, player), []).append(Finding(*seen))
        return found

    async def includes(self, code: str, player: str) -> bool:
        sql = "SELECT 1 FROM tournament_players WHERE tournament = ? AND player = ?"
        return bool(await self._db.read(sql, code, player))

    async def latest_version(self) -> int:
        return await latest_version(self._db)

    async def changed_or_due(self, after_version: int, by_ms: int) -> list[Timing]:
        rows = "SELECT code, version, due_ms, finished_ms FROM tournaments WHERE"
        sql = f"{rows} version > ? UNION {rows} due_ms <= ?"
        return [Timing(*row) for row in await self._db.read(sql, after_version, by_ms)]

    async def with_news(self, player: str) -> list[str]:
        """Some of the player's tournaments that have yet to act on a notice."""
        rows = await self._db.read(
            "SELECT code FROM tournaments WHERE due_ms = 0 AND EXISTS (SELECT 1 "
            "FROM tournament_players WHERE tournament = code AND player = ?) LIMIT ?",
            player,
            _OWN_LISTED,
        )
        return [code for (code,) in rows]

    async def deals_of(self, player: str, races: Sequence[str]) -> dict[str, PlayedDeal]:
        """The deal of each of these races that the player played in a tournament."""
        sql = (
            "SELECT race, code, deal, state FROM tournament_seats CROSS JOIN tournaments "
            "WHERE code = tournament AND player = ? AND race IN (...)"
        )
        rows = await read_among(self._db, sql, races, player)
        return {
            race: PlayedDeal(
                TournamentSeal(code, deal), deal in packing.unpack_tournament(state).unsealed
            )
            for race, code, deal, state in rows
        }

    async def listed(self, player: str | None) -> list[Tournament]:
        """The player's own, then public unfinished ones, each with the latest changed first.

        They hold only what `view.summary` needs.
        """
        async with self._db.snapshot() as db:
            sql = "SELECT code, t.version, state FROM tournament_players CROSS JOIN tournaments t"
            sql += " WHERE code = tournament AND player = ? AND over_ms IS"
            me = player or ""
            own = await db.read(f"{sql} NULL ORDER BY t.version DESC LIMIT ?", me, _OWN_LISTED)
            own += await db.read(
                f"{sql} NOT NULL ORDER BY over_ms DESC, t.version DESC LIMIT ?",
                me,
                _OWN_LISTED - len(own),
            )
            public = await db.read(
                "SELECT code, version, state FROM tournaments t WHERE public = 1 "
                f"AND finished_ms IS NULL AND {_HAS_ORGANISER} ORDER BY version DESC LIMIT ?",
                _PUBLIC_LISTED,
            )
            return await self._for_listing(db, own + public, me)

    async def of_club(
        self, club: str, player: str, *, finished: int, season: int | None
    ) -> list[Tournament]:
        """Its unfinished ones and so many of its latest finished ones, as `listed` has them.

        With a `season`, the finished ones are that season's.
        """
        rows = "SELECT code, version, state FROM tournaments WHERE club = ? AND season IS"
        async with self._db.snapshot() as db:
            coming = await db.read(f"{rows} NULL LIMIT ?", club, _OWN_LISTED)
            within, values = ("AND season = ?", [season]) if season else ("", [])
            sql = f"{rows} NOT NULL {within} ORDER BY finished_ms DESC LIMIT ?"
            past = await db.read(sql, club, *values, finished)
            return await self._for_listing(db, coming + past, player)

    async def with_news_in(self, club: str) -> list[str]:
        sql = "SELECT code FROM tournaments WHERE due_ms = 0 AND club = ? LIMIT ?"
        return [code for (code,) in await self._db.read(sql, club, _OWN_LISTED)]

    async def _for_listing(self, db: Reader, rows: list[Row], me: str) -> list[Tournament]:
        states = await states_of(db, [packed for _, _, packed in rows])
        found = {state.code: Tournament(state) for state in states}
        sql = "SELECT club, officer FROM club_members WHERE player = ?"
        roles = {club: {me: bool(officer)} for club, officer in await db.read(sql, me)}
        for tournament in found.values():
            if tournament.state.club:
                tournament.club = Club("", roles.get(tournament.state.club, {}))
        await _add_people(db, found, me)
        own = {
            code: version
            for code, version, _ in rows
            if found[code].state.finished_ms is not None and me in found[code].people
        }
        for code, ranking in (await self.final_ranks.read(db, own)).items():
            for person in found[code].people.values():
                person.rank, person.tied = ranking.rank_of(person.id)
        return list(found.values())


async def _add_people(db: Reader, found: dict[str, Tournament], me: str) -> None:
    organisers = f"{PEOPLE} JOIN tournaments ON code = p.tournament AND organiser = p.player"
    mine = "player = ? AND tournament IN (...)"
    own_rows = await read_among(db, f"{PEOPLE} WHERE {mine}", list(found), me)
    own = [row[0] for row in own_rows]
    duels = [code for code in own if found[code].state.rules.seats == 2]
    rivals = "tournament IN (...) AND (entry = 'entered' OR rank IS NOT NULL)"
    for row in (
        *await read_among(db, f"{organisers} WHERE code IN (...)", list(found)),
        *own_rows,
        *await read_among(db, f"{PEOPLE} WHERE {rivals}", duels),
    ):
        found[row[0]].people[row[1]] = person_of(row)
    running = [code for code in own if found[code].state.phase == "running"]
    for row in await read_among(db, f"{SEATS} WHERE {ANY_DEAL} AND {mine}", running, me):
        found[row[0]].note(attempt_of(row))


async def _by_key(db: Reader, organiser: str, key: str | None) -> str | None:
    sql = "SELECT code FROM tournaments WHERE organiser = ? AND request_key = ?"
    return next((code for (code,) in await db.read(sql, organiser, key)), None)


async def _why_too_many(tx: Transaction, organiser: str, most_open: int | None) -> Refused | None:
    sql = (
        "SELECT COUNT(*) FROM tournaments "
        "WHERE organiser = ? AND finished_ms IS NULL AND week IS NULL"
    )
    if most_open is not None and (await tx.read(sql, organiser))[0][0] >= most_open:
        why = f"You organise {most_open} unfinished tournaments and challenges: close one first"
        return Refused("rate_limited", why, 3_600_000)
    return None
