"""What a change to an account means for finished tournaments, of which there may be thousands.

The change stores one row of news. Every read of a finished tournament's state takes in the news
that it lacks, until `spread` has written that into them all and deleted the row.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from samedeal_protocol.messages.tournaments import MAX_DEALS
from samedeal_server.storage import packing
from samedeal_server.storage.engines.database import (
    Database,
    Reader,
    Transaction,
    chunks,
    in_turn,
    read_among,
)
from samedeal_server.tournament_rules import titles
from samedeal_server.tournament_rules.state import State

AMENDMENTS = "COALESCE((SELECT total FROM amendments WHERE id = 0), 0)"
# Naming the deals lets the database find a player's seats by the key, instead of among them all.
ANY_DEAL = f"deal IN ({','.join(map(str, range(1, MAX_DEALS + 1)))})"
_WRITTEN_AT_ONCE = 10
_PLAYERS_READ_AT_ONCE = 25


class Renaming(Struct, frozen=True, tag=True):
    player: str
    before: str
    after: str
    clubs: list[str]  # Those whose titles may name the player.

    def apply(self, state: State) -> None:
        if state.club in self.clubs if state.club else state.organiser == self.player:
            titles.rename_in(state, self.player, self.before, self.after)


class _Entry(NamedTuple):
    ranked: bool
    only_seated: bool  # The player counts among the entrants, but has never played.
    season_ended_ms: int | None


class Ruling(Struct, frozen=True, tag=True):
    """It is for the tournaments that its player entered."""

    player: str
    at_ms: int
    action: str
    words: str | None  # For the log.
    seats: int = 0  # What it adds to the number of entrants, where the player never played.
    for_season: bool = False  # It is only for those that gave points in a season that goes on.

    def log_in(self, state: State) -> None:
        if self.words:
            state.add_to_log(self.at_ms, "", self.action, self.words, self.player)

    def apply(self, state: State, entry: _Entry) -> None:
        season_went_on = entry.season_ended_ms is None or self.at_ms < entry.season_ended_ms
        if not self.for_season or (state.club and entry.ranked and season_went_on):
            self.log_in(state)
        if entry.only_seated:
            state.seats_taken += self.seats


_unpack = msgspec.msgpack.Decoder[Renaming | Ruling](Renaming | Ruling).decode


async def amendments(db: Reader) -> int:
    return int((await db.read(f"SELECT {AMENDMENTS}"))[0][0])


async def count_amendment(tx: Transaction) -> None:
    await tx.write(
        "INSERT INTO amendments VALUES (0, 1) "
        "ON CONFLICT (id) DO UPDATE SET total = amendments.total + 1"
    )


async def post(tx: Transaction, news: Renaming | Ruling) -> None:
    """Call `take_turn` first."""
    await count_amendment(tx)
    await tx.write(f"INSERT INTO late_news VALUES ({AMENDMENTS}, ?)", packing.pack(news))


async def states_of(db: Reader, packed: Sequence[bytes]) -> list[State]:
    """Unpack stored states, and bring them up to date. `db` is where they were read from."""
    states = [packing.unpack_tournament(each) for each in packed]
    finished = [state for state in states if state.finished_ms is not None]
    if not finished or not (waiting := await _waiting(db)):
        return states
    behind = [state for state in finished if state.amendments < max(waiting)]
    ruled = {news.player for news in waiting.values() if isinstance(news, Ruling)}
    entries = await _entries(db, list(ruled), [state.code for state in behind])
    for number, news in waiting.items():
        for state in (state for state in behind if state.amendments < number):
            state.amendments = number
            if isinstance(news, Renaming):
                news.apply(state)
            elif entry := entries.get((state.code, news.player)):
                news.apply(state, entry)
    return states


async def titled_states_of(db: Reader, packed: Sequence[bytes]) -> list[State]:
    """As `states_of` for finished ones, but only the titles are up to date. It reads far less."""
    states = [packing.unpack_tournament(each) for each in packed]
    for number, news in (await _waiting(db)).items():
        for state in states:
            if isinstance(news, Renaming) and state.amendments < number:
                news.apply(state)
    return states


async def spread(db: Database, pause: Callable[[], Awaitable[None]]) -> None:
    """Write the news into its tournaments, a few at a time. Any node may, and may be cut short."""
    codes: set[str] = set()
    async with db.snapshot() as reader:
        if not (waiting := await _waiting(reader)):
            return
        players = {news.player for news in waiting.values()}
        clubs = {c for news in waiting.values() if isinstance(news, Renaming) for c in news.clubs}
        for sql, keys in (
            ("SELECT tournament FROM tournament_players WHERE player IN (...)", players),
            ("SELECT code FROM tournaments WHERE club IN (...)", clubs),
        ):
            codes.update(code for (code,) in await read_among(reader, sql, list(keys)))
    for some in chunks(sorted(codes), _WRITTEN_AT_ONCE):
        async with in_turn(db) as tx:
            sql = "SELECT state FROM tournaments WHERE finished_ms IS NOT NULL AND code IN (...)"
            before = [packed for (packed,) in await read_among(tx, sql, some)]
            after = [(packing.pack(state), state.code) for state in await states_of(tx, before)]
            sql = "UPDATE tournaments SET state = ? WHERE code = ?"
            await tx.write_many(sql, [row for row in after if row[0] not in before])
        await pause()
    async with in_turn(db) as tx:
        await tx.write("DELETE FROM late_news WHERE number <= ?", max(waiting))


async def _waiting(db: Reader) -> dict[int, Renaming | Ruling]:
    rows = await db.read("SELECT number, news FROM late_news ORDER BY number")
    return {number: _unpack(packed) for number, packed in rows}


async def _entries(
    db: Reader, players: Sequence[str], codes: Sequence[str]
) -> dict[tuple[str, str], _Entry]:
    entries = {}
    for some in chunks(players, _PLAYERS_READ_AT_ONCE):
        sql = (
            "SELECT code, player, rank IS NOT NULL, rank IS NULL AND entry = 'entered' "
            "AND disqualified = 0 AND NOT EXISTS (SELECT 1 FROM tournament_seats s "
            f"WHERE s.tournament = p.tournament AND {ANY_DEAL} AND s.player = p.player), ended_ms "
            "FROM tournament_players p JOIN tournaments t ON code = tournament "
            "LEFT JOIN seasons ON seasons.club = t.club AND number = season "
            f"WHERE entry IS NOT NULL AND player IN ({','.join('?' for _ in some)}) "
            "AND tournament IN (...)"
        )
        for code, player, *facts in await read_among(db, sql, codes, *some):
            entries[code, player] = _Entry(*facts)
    return entries
