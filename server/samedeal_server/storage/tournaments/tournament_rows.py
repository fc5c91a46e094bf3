"""One tournament's rows: reading those that have changed, and writing a change."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw, Struct, msgpack

from samedeal_protocol.deals import Deal
from samedeal_server.room.journal import Curve
from samedeal_server.storage import packing
from samedeal_server.storage.boards import totals
from samedeal_server.storage.engines.database import Reader, Row, Transaction, read_among
from samedeal_server.storage.rosters import Roster, Rosters
from samedeal_server.storage.tournaments.late_news import AMENDMENTS, amendments, states_of
from samedeal_server.storage.tournaments.tournament_notices import next_version
from samedeal_server.tournament_rules.final_results import FinalResults
from samedeal_server.tournament_rules.state import Attempt, Person, Result
from samedeal_server.tournament_rules.tournament import Tournament, Unsaved

_PLACE = "entry, knocked_out, disqualified, rank, tied"
PEOPLE = (
    f"SELECT p.tournament, id, name, bot, banned, deleted_ms, {_PLACE} "
    "FROM tournament_players p JOIN players ON id = p.player"
)
SEATS = (
    "SELECT tournament, player, deal, room, race, alone, ended, voided, score, time_ms, status, "
    "flagged FROM tournament_seats"
)
_SAVE_PERSON = (
    "INSERT INTO tournament_players "
    "(tournament, player, version, entry, knocked_out, disqualified, rank, tied) "
    "VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
    "ON CONFLICT (tournament, player) DO UPDATE SET version = excluded.version, "
    "entry = excluded.entry, knocked_out = excluded.knocked_out, "
    "disqualified = excluded.disqualified, rank = excluded.rank, tied = excluded.tied"
)
MANY_PEOPLE = 100


HEADS = (
    "SELECT t.code, t.version, due_ms, club, COALESCE(c.version, 0), "
    f"CASE WHEN finished_ms IS NOT NULL THEN {AMENDMENTS} END "
    "FROM tournaments t LEFT JOIN clubs c ON c.code = t.club"
)


class Head(NamedTuple):
    """What shows whether a copy of a tournament is up to date."""

    code: str
    version: int
    due_ms: int | None
    club: str | None
    club_version: int
    amendments: int | None  # Only a finished tournament can change without a new version.

    @property
    def finished(self) -> bool:
        return self.amendments is not None

    def shows_the_same_as(self, other: "Head") -> bool:
        return (self.version, self.amendments) == (other.version, other.amendments)


class Stored(NamedTuple):
    tournament: Tournament
    head: Head


class _FinalSeats(Struct, array_like=True):
    """The attempts of a big tournament that has finished. It is far quicker to read than rows."""

    version: int
    deals: list[Raw]


_unpack_final_seats = msgpack.Decoder(_FinalSeats).decode
_unpack_attempts = msgpack.Decoder(list[Attempt]).decode


async def read(db: Reader, rosters: Rosters, code: str, known: Stored | None) -> Stored:
    """Bring `known` up to date in place, or read it whole. The reads must agree with each other."""
    head = Head(*(await db.read(f"{HEADS} WHERE t.code = ?", code))[0])
    roster = await rosters.read(db, head.club, head.club_version) if head.club else None
    if known and known.head.shows_the_same_as(head):
        tournament = known.tournament
    else:
        tournament = await _read_changes(db, head, known, roster)
    tournament.club = roster.club if roster else None
    moderators = (
        await db.read("SELECT player FROM moderators") if tournament.lacks_organiser else []
    )
    tournament.moderators = frozenset(player for (player,) in moderators)
    return Stored(tournament, head)


async def _read_changes(
    db: Reader, head: Head, known: Stored | None, roster: Roster | None
) -> Tournament:
    code = head.code
    ((packed,),) = await db.read("SELECT state FROM tournaments WHERE code = ?", code)
    (state,), since = await states_of(db, [packed]), known.head.version if known else 0
    tournament = known.tournament if known else Tournament(state)
    tournament.state = state
    for person in await _read_people(db, code, 0 if head.finished else since, roster):
        tournament.people[person.id] = person
    big = known is None and len(tournament.people) > MANY_PEOPLE
    if big and head.finished:
        since = await _take_final_seats(db, tournament)
    # All the seats of a big tournament at once would hold up the races.
    which, numbers = ("deal =", state.numbers) if big and not since else ("version >", [since])
    for number in numbers:
        for row in await db.read(f"{SEATS} WHERE tournament = ? AND {which} ?", code, number):
            tournament.note(attempt_of(row))
    return tournament


async def _read_people(db: Reader, code: str, since: int, roster: Roster | None) -> list[Person]:
    where = "WHERE p.tournament = ? AND version > ?"
    if roster is None:
        return list(map(person_of, await db.read(f"{PEOPLE} {where}", code, since)))
    rows = await db.read(f"SELECT player, {_PLACE} FROM tournament_players p {where}", code, since)
    people, others = [], []
    for id, entry, out, disqualified, rank, tied in rows:
        person = Person(id, name="", bot=False, entry=entry, rank=rank)
        person.out, person.disqualified, person.tied = bool(out), bool(disqualified), bool(tied)
        people.append(person)
        if member := roster.members.get(id):
            person.name, person.bot = member.name, member.bot
        else:
            others.append(person)
    await refresh_accounts(db, others)
    return people


async def _take_final_seats(db: Reader, tournament: Tournament) -> int:
    """Returns their version, or 0 if none are kept. Later changes are in the rows alone."""
    sql = "SELECT seats FROM final_results WHERE tournament = ? AND seats IS NOT NULL"
    if not (rows := await db.read(sql, tournament.state.code)):
        return 0
    final = _unpack_final_seats(rows[0][0])
    for packed in final.deals:
        for attempt in _unpack_attempts(packed):
            tournament.note(attempt)
        await asyncio.sleep(0)
    return final.version


async def refresh_accounts(db: Reader, newcomers: Sequence[Person]) -> bool:
    """A connection hears of a change to its account a moment late. Returns whether one had."""
    people, changed = {person.id: person for person in newcomers}, False
    sql = "SELECT id, name, bot, banned, deleted_ms FROM players WHERE id IN (...)"
    for id, name, bot, banned, deleted_ms in await read_among(db, sql, list(people)):
        person, account = people[id], (name, bool(bot), bool(banned), deleted_ms is not None)
        changed |= account != (person.name, person.bot, person.banned, person.deleted)
        person.name, person.bot, person.banned, person.deleted = account
    return changed


async def insert(tx: Transaction, tournament: Tournament, key: str | None) -> None:
    """Call `take_turn` first."""
    state = tournament.state
    row = (state.code, state.organiser, key, int(not state.rules.private), state.club, state.week)
    columns = "code, organiser, request_key, public, club, week, version, state"
    await tx.insert_many(f"tournaments ({columns})", [(*row, 0, b"")])
    await write(tx, tournament, state.deal_by_ms)


async def write(tx: Transaction, tournament: Tournament, due_ms: int | None) -> int:
    """Store all that is unsaved but new rooms, and return the version. Call `take_turn` first."""
    state, unsaved, tournament.unsaved = tournament.state, tournament.unsaved, Unsaved()
    code, version = state.code, await next_version(tx)
    if state.finished_ms is not None:
        state.amendments = await amendments(tx)
    await tx.write(
        "UPDATE tournaments SET finished_ms = ?, version = ?, due_ms = ?, state = ? WHERE code = ?",
        state.finished_ms,
        version,
        due_ms,
        packing.pack(state),
        code,
    )
    await write_people(tx, code, [tournament.people[id] for id in unsaved.people], version)
    await tx.insert_many(
        "tournament_seats (tournament, deal, player, version, room, race, alone)",
        [(code, a.deal, a.player, version, a.room, a.race, int(a.alone)) for a in unsaved.attempts],
    )
    await tx.insert_many(
        "tournament_deals", [(code, n, packing.pack(deal)) for n, deal in unsaved.deals.items()]
    )
    unsealed = unsaved.unsealed if state.rules.blind else ()
    races = list({a.race for deal in unsealed for a in tournament.attempts[deal].values()})
    async with totals.following(tx, races):
        sql = "UPDATE results SET private = ? WHERE race IN (...)"
        await read_among(tx, sql, races, int(state.rules.private))
    if state.finished_ms is not None:
        sql = "UPDATE tournament_players SET over_ms = ? WHERE tournament = ? AND over_ms IS NULL"
        await tx.write(sql, state.finished_ms, code)
    if state.club and state.finished_ms is not None:
        await tx.write(
            "UPDATE tournaments SET season = (SELECT season FROM clubs WHERE code = ?) "
            "WHERE code = ? AND season IS NULL",
            state.club,
            code,
        )
    return version


async def write_people(tx: Transaction, code: str, people: Sequence[Person], version: int) -> None:
    await tx.write_many(
        _SAVE_PERSON,
        [
            (code, p.id, version, p.entry, int(p.out), int(p.disqualified), p.rank, int(p.tied))
            for p in people
        ],
    )


def final_row(tournament: Tournament, results: FinalResults, version: int) -> Row:
    """`version` is the one at which the tournament was read."""
    seats = None
    if len(tournament.people) > MANY_PEOPLE:
        deals = [Raw(packing.pack([*each.values()])) for each in tournament.attempts.values()]
        seats = packing.pack(_FinalSeats(version, deals))
    return tournament.state.code, packing.pack(results), seats


async def write_final(tx: Transaction, rows: Sequence[Row]) -> None:
    await tx.write_many(
        "INSERT INTO final_results VALUES (?, ?, ?) "
        "ON CONFLICT (tournament) DO UPDATE SET results = excluded.results, seats = excluded.seats",
        rows,
    )


async def write_due(tx: Transaction, code: str, due_ms: int | None) -> None:
    """Nothing that anybody is shown has changed, so the version stays."""
    await tx.write("UPDATE tournaments SET due_ms = ? WHERE code = ?", due_ms, code)


async def read_deal(db: Reader, code: str, number: int) -> Deal:
    sql = "SELECT deal FROM tournament_deals WHERE tournament = ? AND number = ?"
    return packing.unpack_deal((await db.read(sql, code, number))[0][0])


async def read_curves(db: Reader, code: str, deal: int, players: Sequence[str]) -> dict[str, Curve]:
    """They come in the order of `players`, each of whom has a result on the deal."""
    sql = (
        "SELECT player, curve FROM tournament_seats "
        "WHERE tournament = ? AND deal = ? AND player IN (...)"
    )
    packed = {row[0]: row[1] for row in await read_among(db, sql, players, code, deal)}
    return {player: packing.unpack_curve(packed[player]) for player in players}


def person_of(row: Row) -> Person:
    _, id, name, bot, banned, deleted_ms, entry, out, disqualified, rank, tied = row
    return Person(
        id=id,
        name=name,
        bot=bool(bot),
        banned=bool(banned),
        deleted=deleted_ms is not None,
        entry=entry,
        out=bool(out),
        disqualified=bool(disqualified),
        rank=rank,
        tied=bool(tied),
    )


def attempt_of(row: Row) -> Attempt:
    _, player, deal, room, race, alone, ended, voided, score, time_ms, status, flagged = row
    result = None if voided or status is None else Result(score, time_ms, status, bool(flagged))
    return Attempt(player, deal, room, race, bool(alone), bool(ended), result)
