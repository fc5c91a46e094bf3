"""Gives final results to the tournaments that an earlier release finished. SQL alone cannot."""

from samedeal_server.storage import packing
from samedeal_server.storage.engines.database import Database, in_turn, read_among
from samedeal_server.storage.tournaments import tournament_rows
from samedeal_server.storage.tournaments.tournament_rows import PEOPLE, SEATS
from samedeal_server.tournament_rules.table import Table, note_ranks
from samedeal_server.tournament_rules.tournament import Tournament

_AT_ONCE = 50
_MISSING = (
    "SELECT code, version, state FROM final_results JOIN tournaments ON code = tournament "
    f"WHERE results IS NULL ORDER BY tournament LIMIT {_AT_ONCE}"
)


async def add_final_results(db: Database) -> None:
    while await db.read(_MISSING):
        async with in_turn(db) as tx:
            rows, finals = await tx.read(_MISSING), []
            found = {code: Tournament(packing.unpack_tournament(state)) for code, _, state in rows}
            for row in await read_among(tx, f"{PEOPLE} WHERE tournament IN (...)", list(found)):
                found[row[0]].people[row[1]] = tournament_rows.person_of(row)
            for row in await read_among(tx, f"{SEATS} WHERE tournament IN (...)", list(found)):
                found[row[0]].note(tournament_rows.attempt_of(row))
            for code, version, _ in rows:
                tournament = found[code]
                table = Table(tournament, ignoring_bans=True)
                list(table.build())
                results = note_ranks(tournament, table)
                finals.append(tournament_rows.final_row(tournament, results, version))
                changed = [tournament.people[id] for id in tournament.unsaved.people]
                await tournament_rows.write_people(tx, code, changed, version)
            await tournament_rows.write_final(tx, finals)
