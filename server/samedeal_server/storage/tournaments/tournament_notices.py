"""What happens to a tournament from outside: a race closes, a result is voided, an account changes.

Each is written in the transaction that causes it, and makes the tournament due. Whichever server
looks at it next acts on the news, once.

A player may have been in thousands of finished tournaments. A change to the account makes none of
those due. It counts as an amendment, which tells servers to read their copies' people again. What
it means for logs and ranks is left as late news, to be taken in when the tournament is next read.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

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
AMENDMENTS = "COALESCE((SELECT total FROM amendments WHERE id = 0), 0)"
_RANKED_THIS_SEASON = (
    "rank IS NOT NULL AND EXISTS (SELECT 1 FROM tournaments t JOIN clubs c ON c.code = t.club "
    "WHERE t.code = tournament AND t.season = c.season)"
)


class _Line(NamedTuple):
    """Of a tournament's log."""

    at_ms: int
    action: str
    words: str
    player: str

    def add_to(self, state: State) -> None:
        state.add_to_log(self.at_ms, "", self.action, self.words, self.player)


async def next_version(tx: Transaction) -> int:
    """Call `take_turn` first, so that versions are committed in their order."""
    tx.signal("tournaments")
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
        await _log(tx, _Line(now_ms, action, words, player), "tournament = ?", code)


async def member_left(tx: Transaction, club: str) -> None:
    """The club's unfinished tournaments must withdraw whoever is no longer a member."""
    await tx.write("UPDATE tournaments SET due_ms = 0 WHERE club = ? AND season IS NULL", club)
    tx.signal("tournaments")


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
    await tx.write("UPDATE tournament_players SET over_ms = NULL WHERE tournament = ?", state.code)
    await _change(tx, "tournament_players SET", "tournament = ?", state.code)


async def account_changed(tx: Transaction, player: str) -> None:
    await _change(tx, "tournament_players SET", "player = ? AND over_ms IS NULL", player)
    await _count_amendment(tx)


async def name_changed(tx: Transaction, player: str, before: str, after: str) -> None:
    sql = "SELECT state FROM tournaments WHERE"
    rows = await tx.read(f"{sql} organiser = ? AND club IS NULL", player)
    rows += await tx.read(f"{sql} club IN ({CLUBS_OF})", player, player)
    states = [packing.unpack_tournament(packed) for (packed,) in rows if before.encode() in packed]
    await rewrite(tx, [state for state in states if titles.rename_in(state, player, before, after)])


async def ban_changed(tx: Transaction, player: str, now_ms: int, *, banned: bool) -> None:
    """A banned entrant counts as disqualified, so it is in the log of each of their tournaments."""
    action, words = "ban", "An entrant was banned from the server, and counts as disqualified"
    if not banned:
        action, words = "unban", "The ban of {player} was lifted"
    await _log(tx, _Line(now_ms, action, words, player), "entry IS NOT NULL", recount=True)


async def became_bot(tx: Transaction, player: str, now_ms: int) -> None:
    """A bot leaves the current season, so it is in the log of each tournament that counted."""
    words = "{player} became a bot, and has no points for the season"
    await _log(tx, _Line(now_ms, "bot", words, player), _RANKED_THIS_SEASON)


async def account_deleted(tx: Transaction, player: str) -> None:
    """The results stay. But where the player has none, there is now one entrant fewer."""
    await tx.write(
        "INSERT INTO late_news (tournament, player, recount) SELECT tournament, player, 1 "
        "FROM tournament_players "
        "WHERE player = ? AND over_ms IS NOT NULL AND entry IS NOT NULL AND rank IS NULL",
        player,
    )


async def moderators_changed(tx: Transaction) -> None:
    """They organise the tournaments that have lost their organisers."""
    codes = await tx.read(
        "SELECT code FROM tournaments CROSS JOIN players "
        "WHERE finished_ms IS NULL AND id = organiser AND (banned = 1 OR deleted_ms IS NOT NULL)"
    )
    await _make_due(tx, await next_version(tx), codes)
    await _count_amendment(tx)


async def take_late_news(tx: Transaction, state: State) -> None:
    """Add it to the log. The caller works out the ranks again, and stores both."""
    sql = "DELETE FROM late_news WHERE tournament = ? RETURNING id, at_ms, action, words, player"
    for _, *line in sorted(map(tuple, await tx.read(sql, state.code))):
        if (logged := _Line(*line)).words:
            logged.add_to(state)


async def rewrite(tx: Transaction, states: Sequence[State]) -> None:
    """Store states that were changed from outside. Only unfinished ones get a new version."""
    sql = "UPDATE tournaments SET state = ? WHERE code = ?"
    await tx.write_many(sql, [(packing.pack(state), state.code) for state in states])
    if unfinished := [(state.code,) for state in states if state.finished_ms is None]:
        await _make_due(tx, await next_version(tx), unfinished)
    if len(unfinished) < len(states):
        await _count_amendment(tx)


async def _log(
    tx: Transaction, line: _Line, where: str, *values: str, recount: bool = False
) -> None:
    """Add the line to those of its player's tournaments that the condition finds."""
    own = f"FROM tournament_players WHERE player = ? AND {where} AND over_ms IS"
    await _edit(tx, line.add_to, f"code IN (SELECT tournament {own} NULL)", line.player, *values)
    await tx.write(
        "INSERT INTO late_news (tournament, recount, at_ms, action, words, player) "
        f"SELECT tournament, {int(recount)}, CAST(? AS BIGINT), ?, ?, player {own} NOT NULL",
        *line,
        *values,
    )


async def _edit(tx: Transaction, change: Callable[[State], None], where: str, *values: str) -> None:
    """Change the states of the tournaments that the condition finds."""
    changed = []
    for (packed,) in await tx.read(f"SELECT state FROM tournaments WHERE {where}", *values):
        state, before = packing.unpack_tournament(packed), packing.unpack_tournament(packed)
        change(state)
        if state != before:
            changed.append(state)
    await rewrite(tx, changed)


async def _count_amendment(tx: Transaction) -> None:
    await tx.write(
        "INSERT INTO amendments VALUES (0, 1) "
        "ON CONFLICT (id) DO UPDATE SET total = amendments.total + 1"
    )


async def _change(tx: Transaction, update: str, where: str, *values: str | None) -> None:
    await tx.take_turn()
    version = await next_version(tx)
    sql = f"UPDATE {update} version = ? WHERE {where} RETURNING tournament"
    await _make_due(tx, version, await tx.read(sql, version, *values))


async def _make_due(tx: Transaction, version: int, codes: Sequence[Row]) -> None:
    sql = "UPDATE tournaments SET version = ?, due_ms = 0 WHERE code = ?"
    await tx.write_many(sql, [(version, code) for code in {row[0] for row in codes}])
