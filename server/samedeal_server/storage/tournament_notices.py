"""What happens to a tournament from outside: a race closes, a result is voided, an account changes.

Each is written in the transaction that causes it, and makes the tournament due. Whichever server
looks at it next acts on the news, once.
"""

from collections.abc import Sequence

from samedeal_server.room.journal import CloseRace
from samedeal_server.storage import packing
from samedeal_server.storage.database import Reader, Row, Transaction


async def next_version(tx: Transaction) -> int:
    """Call `take_turn` first, so that versions are committed in their order."""
    return await latest_version(tx) + 1


async def latest_version(db: Reader) -> int:
    return int((await db.read("SELECT COALESCE(MAX(version), 0) FROM tournaments"))[0][0])


async def races_closed(tx: Transaction, closings: Sequence[CloseRace]) -> None:
    """Give the seats their results. One that was given up for lost stays without."""
    closings = [closing for closing in closings if closing.record.tournament]
    if not closings:
        return
    await tx.take_turn()
    version, rows = await next_version(tx), []
    for closing in closings:
        record = closing.record
        for row in record.players:
            result = (row.score, row.time_ms, row.status, int(row.player in closing.flagged))
            seat = (record.tournament, record.deal_number, row.player)
            rows.append((version, *result, packing.pack(closing.curves[row.player]), *seat))
    await tx.write_many(
        "UPDATE tournament_seats SET version = ?, ended = 1, score = ?, time_ms = ?, status = ?, "
        "flagged = ?, curve = ? WHERE tournament = ? AND deal = ? AND player = ? AND ended = 0",
        rows,
    )
    await _make_due(tx, version, [(closing.record.tournament,) for closing in closings])


async def room_broke(tx: Transaction, room: str) -> None:
    await _change(tx, "tournament_seats SET ended = 1,", "room = ? AND ended = 0", room)


async def result_voided(tx: Transaction, race: str, player: str, *, voided: bool) -> None:
    update = f"tournament_seats SET voided = {int(voided)},"
    await _change(tx, update, "race = ? AND player = ?", race, player)


async def member_left(tx: Transaction, club: str) -> None:
    """The club's unfinished tournaments must withdraw whoever is no longer a member."""
    await tx.write("UPDATE tournaments SET due_ms = 0 WHERE club = ? AND season IS NULL", club)


async def weeks_called_off(tx: Transaction, club: str, prefix: str, now_ms: int) -> None:
    """Close the club's tournaments that have not started, if their `week` begins so."""
    sql = "SELECT code, state FROM tournaments WHERE club = ? AND season IS NULL"
    for code, packed in await tx.read(sql, club):
        state = packing.unpack_tournament(packed)
        if (state.week or "").startswith(prefix) and state.phase == "waiting" and not state.closed:
            state.closed_ms = now_ms
            await tx.write(
                "UPDATE tournaments SET state = ? WHERE code = ?", packing.pack(state), code
            )
            await _make_due(tx, await next_version(tx), [(code,)])


async def account_changed(tx: Transaction, player: str) -> None:
    await _change(tx, "tournament_players SET", "player = ?", player)


async def _change(tx: Transaction, update: str, where: str, *values: str | None) -> None:
    await tx.take_turn()
    version = await next_version(tx)
    sql = f"UPDATE {update} version = ? WHERE {where} RETURNING tournament"
    await _make_due(tx, version, await tx.read(sql, version, *values))


async def _make_due(tx: Transaction, version: int, codes: Sequence[Row]) -> None:
    sql = "UPDATE tournaments SET version = ?, due_ms = 0 WHERE code = ?"
    await tx.write_many(sql, [(version, code) for code in {row[0] for row in codes}])
