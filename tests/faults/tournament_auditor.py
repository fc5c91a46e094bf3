"""Holds what clients are told of tournaments against what is on disk.

It never asks the server whether a deal is sealed. It notes when cards get out, and fails if anybody
who was not playing them in that very race is given a seat at them, then or later.
"""

from samedeal_server.storage import packing


def was_played(row):
    """Of a record's seat. One that timed out without a move has no result."""
    return bool(row.moves) or row.status != "timeout"


class TournamentAuditor:
    def __init__(self, db, checks):
        self._db = db
        self._checks = checks
        self._deal_of_seed = {}
        self._deal_of_race = {}
        self._race_of_seat = {}  # By deal and player. A deal is a code and a number.
        self._shown = {}  # For each deal that got out, the seats that it had by then.
        self._casters = set()  # Each tournament with each player who was shown it as a caster.
        self._lines = {}  # By number: the seats that its tournament had when it was stored.
        self._told = set()  # Each deal with each player who heard of it without having played it.

    def unfinished(self):
        """Each one's organiser, by its code."""
        sql = "SELECT code, organiser FROM tournaments WHERE finished_ms IS NULL ORDER BY code"
        return dict(self._db.execute(sql))

    def races(self):
        return list(self._deal_of_race)

    def read(self):
        """Call it when the database has changed."""
        for code, number, deal in self._db.execute("SELECT * FROM tournament_deals"):
            self._deal_of_seed[packing.unpack_deal(deal).seed] = code, number
        for number, code in self._db.execute(
            "SELECT id, tournament FROM tournament_chat"
        ).fetchall():
            if number not in self._lines:
                sql = "SELECT deal, player, race FROM tournament_seats WHERE tournament = ?"
                self._lines[number] = self._db.execute(sql, (code,)).fetchall()

    def races_before(self, line):
        """The tournament's races that a line could tell something of."""
        return [race for *_, race in self._lines[line["number"]]]

    def line_heard(self, listener, line):
        """From now on, the listener knows every deal that the writer had played."""
        code = line["tournament"]
        for number, player, _ in self._lines[line["number"]]:
            if player == line["player"] and ((code, number), listener) not in self._race_of_seat:
                self._told.add(((code, number), listener))

    def ever_disqualified(self, record):
        """Those whom the race's tournament has struck out at some time, by its log or by a ban."""
        sql = "SELECT state FROM tournaments WHERE code = ?"
        states = self._db.execute(sql, (record.tournament,)).fetchall()
        if not states:
            return set()
        log = packing.unpack_tournament(states[0][0]).log
        banned = self._db.execute("SELECT player FROM actions WHERE action = 'ban'")
        struck = {entry.player for entry in log if entry.request in ("disqualify", "bot")}
        return struck | {player for (player,) in banned}

    def cast(self, race, caster):
        if race in self._deal_of_race:
            self._casters.add((self._deal_of_race[race][0], caster))

    def dealt(self, race, players):
        """`race` is a race's first journal entry, or its record."""
        if race.tournament:
            deal = self._deal_of_race[race.race] = race.tournament, race.deal_number
            for player in players:
                first = self._race_of_seat.setdefault((deal, player), race.race)
                assert (race.tournament, player) not in self._casters, "a caster played"
                assert (deal, player) not in self._told, "a deal was spoilt in the chat"
                assert first == race.race, "somebody played a tournament's deal twice"
                assert player in self._shown.get(deal, players), "a sealed card got out"

    def closed(self, record):
        self.dealt(record, [row.player for row in record.players])
        if record.tournament:
            sql = "SELECT player, score, time_ms FROM tournament_seats WHERE race = ? AND ended = 1"
            counted = sorted(self._db.execute(sql, (record.race,)))
            assert counted == sorted(
                (row.player, row.score, row.time_ms)
                if was_played(row)
                else (row.player, None, None)
                for row in record.players
            ), "a tournament's seats differ from the record"
            self._checks["tournament results"] += 1

    def hear(self, frame):
        for seed, deal in self._deal_of_seed.items():
            if seed in frame:
                self._got_out(deal, None)

    def board_shown(self, race):
        """Somebody was shown a board of this race that is not their own."""
        if race in self._deal_of_race:
            self._got_out(self._deal_of_race[race], race)

    def _got_out(self, deal, in_race):
        sql = "SELECT player, race, ended FROM tournament_seats WHERE tournament = ? AND deal = ?"
        seats = self._db.execute(sql, deal).fetchall()
        assert all(ended or race == in_race for _, race, ended in seats), "a sealed card got out"
        self._shown.setdefault(deal, {player for player, *_ in seats})
        self._checks["tournament deals shown"] += 1
