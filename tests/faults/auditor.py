"""Holds what clients are told, at the moment they are told it, against what is on disk."""

from collections import Counter
from typing import NamedTuple

from samedeal_protocol import GAMES
from samedeal_protocol.seat import Seat
from samedeal_protocol.verification import verify
from samedeal_server.room.journal import Played, Quit
from samedeal_server.scoring.days import day_of
from samedeal_server.storage import packing
from tests.faults.points_auditor import PointsAuditor
from tests.faults.tournament_auditor import TournamentAuditor, was_played


class StoredRace(NamedTuple):
    seed: str
    daily: str | None
    seats: dict[str, Seat]
    record: object  # None while the race is open.
    known: bool = False


class Auditor:
    """It replays the journal by the rules alone, with none of the server's rooms."""

    def __init__(self, stored, clock):
        self.checks = Counter()
        self._db = stored.db
        self.points = PointsAuditor(stored, self.checks)
        self.tournaments = TournamentAuditor(self._db, self.checks)
        self._clock = clock
        self._version = None
        self._open = {}
        self._replayed = Counter()
        self._credits = Counter()  # By race and player.
        self._closed = {}
        self._last = {}  # The number of each closed race's last entry.
        self._live = set()
        self._rooms = {}  # Of each race that has been announced. An earlier line can tell nothing.
        self._races_before = {}  # By room and number: those announced when that line was stored.
        self._stored_rooms = {}  # Of each race.
        self._casters = {}  # Of each race, when it began.
        self._acknowledged = {}  # By race, player and seq.

    @property
    def open_races(self):
        self._read()
        return self._open

    def seat(self, race, player):
        stored = self._race(race)
        return stored.seats.get(player) if stored else None

    def hear(self, listener, request, message, frame):
        """`listener` is the connection's player, and `request` what the frame answers."""
        self._read()
        kind, race = message["type"], message.get("race")
        if kind == "ok" and request["type"] == "move":
            self._acknowledge(listener, request, message)
        elif kind == "room" and race:
            self._rooms[race] = message["room"]
            self._live |= {race} if message.get("boards") == "live" else set()
        elif kind in ("board", "moved"):
            self._check_view(listener, self._race(race), message)
        elif kind == "said":
            self._check_line(listener, message)
        elif kind == "result":
            self._check_result(race, message)
        elif "deals" in message and "rows" in message:
            self.points.check_table(message)
        elif kind == "ok" and request["type"] == "club":
            self.points.check_season(message["season"])
        self.tournaments.hear(frame)
        today = day_of(self._clock.now().wall_ms)
        dailies = (each for each in self._closed.values() if each.daily == today)
        # A deal that is played again as practice is open, and its record may be had meanwhile.
        secret = (each for each in self._open.values() if not each.known)
        for sealed in (*secret, *dailies):
            assert sealed.seed not in frame, f"a sealed seed got out in {frame}"

    def review(self, rooms):
        """With no commit on its way. `rooms` are the server's own, in memory."""
        self._read()
        stored = dict(self._db.execute("SELECT code, state FROM rooms"))
        assert {room.state.code for room in rooms} == set(stored), "the rooms differ"
        assert {room.running.race.id for room in rooms if room.running} == set(self._open)
        for room in rooms:
            assert packing.unpack_room(stored[room.state.code]) == room.state, "a room is unsaved"
            for player, seat in room.latest.race.seats.items() if room.latest else ():
                replayed = self.seat(room.latest.race.id, player)
                assert _state(seat) == _state(replayed), "the journal replays to another state"
                self.checks["replays"] += 1
        for (race, player, seq), (move, _) in self._acknowledged.items():
            self._require_stored(race, player, seq, move)
        self.points.review()
        rows = self._db.execute("SELECT race, player FROM results").fetchall()
        records = (race.record for race in self._closed.values())
        played = [(r.race, row.player) for r in records for row in r.players if was_played(row)]
        assert sorted(rows) == sorted(played), "the results differ from the records"

    def _acknowledge(self, player, request, reply):
        key = request["race"], player, request["seq"]
        self._require_stored(*key, request["move"])
        told = request["move"], {**reply, "id": None}
        self.checks["resends" if key in self._acknowledged else "moves"] += 1
        assert self._acknowledged.setdefault(key, told) == told, "a resend got another reply"

    def _require_stored(self, race, player, seq, move):
        seat = self.seat(race, player)
        stored = seat.moves[seq - 1 : seq] if seat else []
        assert stored == [move], f"acknowledged move {seq} of {player} in {race} is not on disk"

    def _check_view(self, listener, race, view):
        assert race, "a board left before its deal was stored"
        seat = race.seats[view["player"]]
        assert view["seq"] <= seat.seq, "a move was shown before it was stored"
        if listener == view["player"]:
            return
        if listener in self._casters.get(view["race"], ()):
            assert listener not in race.seats, "a caster has a seat"
            self.tournaments.cast(view["race"], listener)
            self.checks["casters' views"] += 1
            return
        self.checks["views"] += 1
        self.tournaments.board_shown(view["race"])
        assert not race.daily, "a daily's cards were shown"
        playing = {player: each for player, each in race.seats.items() if each.playing}
        assert listener not in playing, "a racer was shown a rival's board"
        if playing and view["race"] not in self._live:
            seen_by_all = min(_drawn(each, each.seq) for each in playing.values())
            assert _drawn(seat, view["seq"]) <= seen_by_all, "a spectator saw a card too early"

    def _check_line(self, listener, line):
        self.checks["lines"] += 1
        if line["player"] == listener:
            return
        if "tournament" in line:
            self.tournaments.line_heard(listener, line)
            races = self.tournaments.races_before(line)
        else:
            known = self._races_before.get((line["room"], line["number"]), self._rooms)
            races = [race for race in known if self._rooms[race] == line["room"]]
        seats = (self._open[id].seats.get(listener) for id in races if id in self._open)
        assert not any(seat and seat.playing for seat in seats), "text reached a seat in play"

    def _check_result(self, race, result):
        assert race in self._closed, "a result left before it was stored"
        record, rows = self._closed[race].record, result["standings"]
        struck = {row["player"] for row in rows if row.get("disqualified")}
        assert struck <= self.tournaments.ever_disqualified(record), "a row is struck for nothing"
        told = [
            (row["rank"], row["player"], row["score"], row["time_ms"], not row.get("unplayed"))
            for row in rows
        ]
        assert [row[0] for row in told] == sorted(row[0] for row in told), "a result is unsorted"
        assert sorted(told) == _ranked(record, struck), "a race has two results"

    def _race(self, id):
        self._read()
        return self._open.get(id) or self._closed.get(id)

    def _read(self):
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version == self._version:
            return
        self._version = version
        self.tournaments.read()
        for line in self._db.execute("SELECT room, number FROM room_chat").fetchall():
            if line not in self._races_before:
                self._races_before[line] = list(self._rooms)
        for race, code, state in self._db.execute("SELECT race, code, state FROM rooms"):
            self._stored_rooms[race] = code
            if race not in self._casters:
                self._casters[race] = packing.unpack_room(state).casters
        for (id,) in self._db.execute("SELECT id FROM races").fetchall():
            if id not in self._closed:
                self._close(id)
                sql = "SELECT COALESCE(MAX(number), -1) FROM journal WHERE race = ?"
                (self._last[id],) = self._db.execute(sql, (id,)).fetchone()
        sql = "SELECT race, COUNT(*), MAX(number) FROM journal GROUP BY race"
        for id, count, last in self._db.execute(sql).fetchall():
            if id in self._closed:  # Its rows may wait for the sweep, but no more may come.
                assert last <= self._last[id], "a closed race went on"
                continue
            assert count >= self._replayed[id], "the journal shrank"
            sql = "SELECT entry FROM journal WHERE race = ? AND number >= ? ORDER BY number"
            for (entry,) in self._db.execute(sql, (id, self._replayed[id])).fetchall():
                self._replay(id, packing.unpack_entry(entry))
            self._replayed[id] = count

    def _replay(self, id, entry):
        if isinstance(entry, Played):
            self._credits[id, entry.player] += entry.credit_ms
            stamp = entry.ms - self._credits[id, entry.player]
            self._open[id].seats[entry.player].play(entry.move, stamp)
        elif isinstance(entry, Quit):
            seat = self._open[id].seats[entry.player]
            (seat.time_out if entry.timed_out else seat.stop)()
        elif id not in self._open:
            game, cards = GAMES[entry.game], entry.deal.cards
            seats = {player.id: Seat(game, cards, undo=entry.undo) for player in entry.entrants}
            self._open[id] = StoredRace(entry.deal.seed, entry.daily, seats, None, entry.known)
            self.tournaments.dealt(entry, seats)

    def _close(self, id):
        (packed,) = self._db.execute("SELECT record FROM races WHERE id = ?", (id,)).fetchone()
        record, seats = packing.unpack_record(packed), {}
        verify(record)
        self.points.closed(record, self._stored_rooms.get(id))
        self.tournaments.closed(record)
        for row in record.players:
            seat = seats[row.player] = Seat(GAMES[record.game], record.cards, undo=record.undo)
            for ms, move in row.moves:
                seat.play(move, ms)
            seat.status = row.status
        self._open.pop(id, None)
        self._closed[id] = StoredRace(record.seed, record.daily, seats, record)
        self.checks["results"] += 1


def _ranked(record, struck):
    """The record's rows, with those of the disqualified players put last."""
    places = {row.player: (row.player in struck, row.rank) for row in record.players}
    ranks = {id: 1 + sum(other < own for other in places.values()) for id, own in places.items()}
    return sorted(
        (ranks[row.player], row.player, row.score, row.time_ms, was_played(row))
        for row in record.players
    )


def _drawn(seat, moves):
    draws = seat.moves[:moves].count("draw")
    return min(draws, seat.board.game.stock)


def _state(seat):
    board = seat.board
    return (
        seat.moves,
        seat.times,
        seat.status,
        seat.score,
        seat.time_ms,
        board.piles,
        board.waste,
        board.stock,
    )
