"""What happens to a tournament from outside: a race closes, a result is voided, an account changes.

Each is written in the transaction that causes it, and makes the tournament due. Whichever server
looks at it next acts on the news, once.
"""

from collections.abc import Callable, Sequence
from functools import partial

from samedeal_server.room.journal import CloseRace
from samedeal_server.storage import packing
from samedeal_server.storage.engines.database import Reader, Row, Transaction
from samedeal_server.tournament_rules import titles
from samedeal_server.tournament_rules.state import State

# The clubs whose titles may name a player, who may have left since making a schedule.
CLUBS_OF = (
    "SELECT club FROM club_members WHERE player = ? "
    "UNION SELECT club FROM tournaments WHERE organiser = ?"
)
_ENTERED = (
    "code IN (SELECT tournament FROM tournament_players WHERE player = ? AND entry IS NOT NULL)"
)
_RANKED_THIS_SEASON = (
    "code IN (SELECT tournament FROM tournament_players WHERE player = ? AND rank IS NOT NULL) "
    "AND season = (SELECT c.season FROM clubs c WHERE c.code = tournaments.club)"
)


async def next_version(tx: Transaction) -> int:
    """Call `take_turn` first, so that versions are committed in their order."""
    return await latest_version(tx) + 1


async def latest_version(db: Reader) -> int:
    return int((await db.read("SELECT COALESCE(MAX(version), 0) FROM tournaments"))[0][0])


async def races_closed(tx: Transaction, closings: Sequence[CloseRace]) -> None:
    """Give the seats their results. One that was not played, or was given up for lost, has none."""
    closings = [closing for closing in closings if closing.record.tournament]
    if not closings:
        return
    await tx.take_turn()
    version, rows = await next_version(tx), []
    for closing in closings:
        record = closing.record
        for row in record.players:
            result: Row = (row.score, row.time_ms, row.status, int(row.player in closing.flagged))
            if row.player in closing.unplayed:
                result = (None, None, None, None)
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


async def result_voided(
    tx: Transaction, race: str, player: str, now_ms: int, *, voided: bool
) -> None:
    update = f"tournament_seats SET voided = {int(voided)},"
    await _change(tx, update, "race = ? AND player = ?", race, player)
    sql = "SELECT tournament, deal FROM tournament_seats WHERE race = ? AND player = ?"
    for code, deal in await tx.read(sql, race, player):
        action, verb = ("void", "voided") if voided else ("unvoid", "restored")
        words = f"A moderator {verb} the result of {{player}} on deal {deal}"
        log = partial(
            State.add_to_log, at_ms=now_ms, by="", request=action, words=words, player=player
        )
        await _edit(tx, log, "code = ?", code)


async def member_left(tx: Transaction, club: str) -> None:
    """The club's unfinished tournaments must withdraw whoever is no longer a member."""
    await tx.write("UPDATE tournaments SET due_ms = 0 WHERE club = ? AND season IS NULL", club)


async def weeks_called_off(tx: Transaction, club: str, prefix: str, now_ms: int) -> None:
    """Close the club's tournaments that have not started, if their `week` begins so."""

    def call_off(state: State) -> None:
        if (state.week or "").startswith(prefix) and state.phase == "waiting" and not state.closed:
            state.closed_ms = now_ms

    await _edit(tx, call_off, "club = ? AND season IS NULL", club)


async def week_put_back(tx: Transaction, state: State) -> None:
    """Its old deals go for good, and it leaves the season in which it had finished."""
    await tx.write("DELETE FROM tournament_deals WHERE tournament = ?", state.code)
    sql = "UPDATE tournaments SET state = ?, finished_ms = NULL, season = NULL WHERE code = ?"
    await tx.write(sql, packing.pack(state), state.code)
    await _make_due(tx, await next_version(tx), [(state.code,)])


async def account_changed(tx: Transaction, player: str) -> None:
    await _change(tx, "tournament_players SET", "player = ?", player)


async def name_changed(tx: Transaction, player: str, before: str, after: str) -> None:
    rename = partial(titles.rename_in, player=player, before=before, after=after)
    await _edit(tx, rename, "organiser = ? AND club IS NULL", player)
    await _edit(tx, rename, f"club IN ({CLUBS_OF})", player, player)


async def ban_changed(tx: Transaction, player: str, now_ms: int, *, banned: bool) -> None:
    """A banned entrant counts as disqualified, so it is in the log of each of their tournaments."""
    action, words = "ban", "An entrant was banned from the server, and counts as disqualified"
    if not banned:
        action, words = "unban", "The ban of {player} was lifted"
    log = partial(State.add_to_log, at_ms=now_ms, by="", request=action, words=words, player=player)
    await _edit(tx, log, _ENTERED, player)


async def became_bot(tx: Transaction, player: str, now_ms: int) -> None:
    """A bot leaves the current season, so it is in the log of each tournament that counted."""
    words = "{player} became a bot, and has no points for the season"
    log = partial(State.add_to_log, at_ms=now_ms, by="", request="bot", words=words, player=player)
    await _edit(tx, log, _RANKED_THIS_SEASON, player)


async def moderators_changed(tx: Transaction) -> None:
    """They organise the tournaments that have lost their organisers."""
    gone = "SELECT id FROM players WHERE banned = 1 OR deleted_ms IS NOT NULL"
    codes = await tx.read(f"SELECT code FROM tournaments WHERE organiser IN ({gone})")
    await _make_due(tx, await next_version(tx), codes)


async def _edit(tx: Transaction, change: Callable[[State], None], where: str, *values: str) -> None:
    """Change the states of the tournaments that the condition finds."""
    changed = []
    for code, packed in await tx.read(
        f"SELECT code, state FROM tournaments WHERE {where}", *values
    ):
        state, before = packing.unpack_tournament(packed), packing.unpack_tournament(packed)
        change(state)
        if state != before:
            changed.append((code, packing.pack(state)))
    sql = "UPDATE tournaments SET state = ? WHERE code = ?"
    await tx.write_many(sql, [(state, code) for code, state in changed])
    await _make_due(tx, await next_version(tx), changed)


async def _change(tx: Transaction, update: str, where: str, *values: str | None) -> None:
    await tx.take_turn()
    version = await next_version(tx)
    sql = f"UPDATE {update} version = ? WHERE {where} RETURNING tournament"
    await _make_due(tx, version, await tx.read(sql, version, *values))


async def _make_due(tx: Transaction, version: int, codes: Sequence[Row]) -> None:
    sql = "UPDATE tournaments SET version = ?, due_ms = 0 WHERE code = ?"
    await tx.write_many(sql, [(version, code) for code in {row[0] for row in codes}])
