"""Keeps a player's leaderboard rows in step with their attempts and ratings.

Each function works the rows out afresh and writes what differs. So the same call serves a new
result, a voided one and a ban, and making it twice does no harm. Call `take_turn` first.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from samedeal_protocol.games import GAMES
from samedeal_protocol.requests import League
from samedeal_server.scoring.days import spans_of
from samedeal_server.scoring.points import merit_of_points, merit_of_result, points_for
from samedeal_server.scoring.ratings import Skill
from samedeal_server.storage.boards import SHIFTS, board_name
from samedeal_server.storage.database import Row, Transaction, chunks, read_among

_LEAGUES: tuple[League, ...] = ("people", "bots")
_BOARDS_AT_ONCE = 400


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


async def post_dailies(tx: Transaction, player: str, game: str) -> None:
    """All of the player's boards for the game's dailies."""
    attempts = await _attempts(tx, [player], game)
    spans = {span for day, *_ in attempts[player] for span in spans_of(day)}
    await _post_spans(tx, game, spans, attempts)


async def post_day(tx: Transaction, players: Sequence[str], game: str, day: str) -> None:
    """The boards that these players' attempts on this day count on."""
    await _post_spans(tx, game, set(spans_of(day)), await _attempts(tx, players, game))


async def _attempts(tx: Transaction, players: Sequence[str], game: str) -> dict[str, list[Row]]:
    sql = (
        "SELECT a.player, day, a.race, score, time_ms, status, bot + flagged, banned + voided "
        "FROM attempts a JOIN results r ON r.race = a.race AND r.player = a.player "
        "JOIN players ON id = a.player WHERE a.game = ? AND a.player IN (...)"
    )
    attempts: dict[str, list[Row]] = {player: [] for player in players}
    for player, *attempt in await read_among(tx, sql, players, game):
        attempts[player].append(attempt)
    return attempts


async def _post_spans(
    tx: Transaction, game: str, spans: set[str], attempts: Mapping[str, list[Row]]
) -> None:
    boards = {board_name(game, span, league) for span in spans for league in _LEAGUES}
    wanted = {
        (player, board): entry
        for player, own in attempts.items()
        for board, entry in _entries(game, spans, own).items()
    }
    await _post(tx, list(attempts), boards, wanted)


def _entries(game: str, spans: set[str], attempts: Sequence[Row]) -> dict[str, _Entry]:
    """What one player's attempts come to, on each board of these spans."""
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
    return wanted


async def post_rating(tx: Transaction, player: str, game: str) -> None:
    board, wanted = board_name(game, "ratings", "people"), {}
    for mu, sigma, races, wins in await tx.read(
        "SELECT mu, sigma, races, wins FROM ratings JOIN players ON id = player "
        "WHERE player = ? AND game = ? AND races > 0 AND bot + banned = 0 AND deleted_ms IS NULL",
        player,
        game,
    ):
        rating = Skill(mu, sigma).rating
        wanted[player, board] = _Entry(merit_of_points(rating), rating, races, wins)
    await _post(tx, [player], [board], wanted)


async def _post(
    tx: Transaction,
    players: Sequence[str],
    boards: Collection[str],
    wanted: dict[tuple[str, str], _Entry],
) -> None:
    """Make these players' rows on these boards the `wanted` ones, which are by player and board."""
    stored: dict[tuple[str, str], _Entry] = {}
    for some in chunks(list(boards), _BOARDS_AT_ONCE):
        sql = (
            "SELECT player, board, merit, points, played, wins, race FROM board_rows "
            f"WHERE board IN ({','.join('?' * len(some))}) AND player IN (...)"
        )
        for player, board, *rest in await read_among(tx, sql, players, *some):
            stored[player, board] = _Entry(*rest)
    gone = {key: entry for key, entry in stored.items() if wanted.get(key) != entry}
    new = {key: entry for key, entry in wanted.items() if stored.get(key) != entry}
    counts: Counter[tuple[str, int, int]] = Counter()
    for entries, step in ((gone, -1), (new, 1)):
        for (_, board), entry in entries.items():
            counts.update({(board, shift, entry.merit >> shift): step for shift in SHIFTS})
    await tx.write_many("DELETE FROM board_rows WHERE player = ? AND board = ?", list(gone))
    await tx.insert_many("board_rows", [(*key, *entry) for key, entry in new.items()])
    await tx.write_many(
        "INSERT INTO board_counts VALUES (?, ?, ?, ?) ON CONFLICT (board, shift, prefix) "
        "DO UPDATE SET total = board_counts.total + excluded.total",
        [(*key, change) for key, change in counts.items() if change],
    )
    await tx.write_many(
        "DELETE FROM board_counts WHERE board = ? AND shift = ? AND prefix = ? AND total = 0",
        [key for key, change in counts.items() if change < 0],
    )
