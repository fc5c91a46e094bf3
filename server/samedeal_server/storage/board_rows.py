"""Keeps a player's leaderboard rows in step with their attempts and ratings.

Each function works the rows out afresh and writes what differs. So the same call serves a new
result, a voided one and a ban, and making it twice does no harm. Call `take_turn` first.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from samedeal_protocol.games import GAMES
from samedeal_protocol.requests import League
from samedeal_server.scoring.days import spans_of
from samedeal_server.scoring.points import merit_of_points, merit_of_result, points_for
from samedeal_server.scoring.ratings import Skill
from samedeal_server.storage.boards import SHIFTS, board_name
from samedeal_server.storage.database import Transaction, read_among

_LEAGUES: tuple[League, ...] = ("people", "bots")


class _Entry(NamedTuple):
    merit: int
    points: int
    played: int
    wins: int
    race: str | None = None


async def post_player(tx: Transaction, player: str) -> None:
    """Update all of a player's rows, as is needed after a ban or a deletion."""
    sql = (
        "SELECT game FROM attempts WHERE player = ? UNION SELECT game FROM ratings WHERE player = ?"
    )
    for (game,) in await tx.read(sql, player, player):
        await post_dailies(tx, player, game)
        await post_rating(tx, player, game)


async def post_dailies(tx: Transaction, player: str, game: str, day: str | None = None) -> None:
    """The boards that this day's attempt counts on, or with no day, all of the game's."""
    attempts = await tx.read(
        "SELECT day, a.race, score, time_ms, status, bot + flagged, banned + voided "
        "FROM attempts a JOIN results r ON r.race = a.race AND r.player = a.player "
        "JOIN players ON id = a.player WHERE a.player = ? AND a.game = ?",
        player,
        game,
    )
    spans = {
        span for each in ([day] if day else [a[0] for a in attempts]) for span in spans_of(each)
    }
    wanted: dict[str, _Entry] = {}
    for each, race, score, time_ms, status, automatic, struck in attempts:
        points, won = points_for(GAMES[game], score, time_ms), int(status == "won")
        for span in () if struck else spans.intersection(spans_of(each)):
            board = board_name(game, span, "bots" if automatic else "people")
            if span == each:
                wanted[board] = _Entry(merit_of_result(score, time_ms), points, 1, won, race)
            else:
                old = wanted.get(board, _Entry(0, 0, 0, 0))
                total = old.points + points
                wanted[board] = _Entry(
                    merit_of_points(total), total, old.played + 1, old.wins + won
                )
    boards = [board_name(game, span, league) for span in spans for league in _LEAGUES]
    await _post(tx, player, boards, wanted)


async def post_rating(tx: Transaction, player: str, game: str) -> None:
    board, wanted = board_name(game, "ratings", "people"), {}
    for mu, sigma, races, wins in await tx.read(
        "SELECT mu, sigma, races, wins FROM ratings JOIN players ON id = player "
        "WHERE player = ? AND game = ? AND races > 0 AND bot + banned = 0 AND deleted_ms IS NULL",
        player,
        game,
    ):
        rating = Skill(mu, sigma).rating
        wanted[board] = _Entry(merit_of_points(rating), rating, races, wins)
    await _post(tx, player, [board], wanted)


async def _post(
    tx: Transaction, player: str, boards: Sequence[str], wanted: dict[str, _Entry]
) -> None:
    sql = (
        "SELECT board, merit, points, played, wins, race FROM board_rows "
        "WHERE player = ? AND board IN (...)"
    )
    stored = {board: _Entry(*rest) for board, *rest in await read_among(tx, sql, boards, player)}
    gone = {board: entry for board, entry in stored.items() if wanted.get(board) != entry}
    new = {board: entry for board, entry in wanted.items() if stored.get(board) != entry}
    counts: Counter[tuple[str, int, int]] = Counter()
    for entries, step in ((gone, -1), (new, 1)):
        for board, entry in entries.items():
            counts.update({(board, shift, entry.merit >> shift): step for shift in SHIFTS})
    await tx.write_many(
        "DELETE FROM board_rows WHERE player = ? AND board = ?", [(player, board) for board in gone]
    )
    await tx.insert_many("board_rows", [(player, board, *entry) for board, entry in new.items()])
    await tx.write_many(
        "INSERT INTO board_counts VALUES (?, ?, ?, ?) ON CONFLICT (board, shift, prefix) "
        "DO UPDATE SET total = board_counts.total + excluded.total",
        [(*key, change) for key, change in counts.items() if change],
    )
    await tx.write_many(
        "DELETE FROM board_counts WHERE board = ? AND shift = ? AND prefix = ? AND total = 0",
        [key for key, change in counts.items() if change < 0],
    )
