"""Nobody has a result, a rank or points without having played.

Whether somebody played is judged from the moves on disk, and from what their own client sent.
"""


class PointsAuditor:
    def __init__(self, stored, checks):
        self._stored, self._checks = stored, checks
        self._stops = set()  # Each player with each race or room that they asked to give up.
        self._played = {}  # The score and the time, by race and player.
        self._played_in = set()  # Each tournament with each player who has played in it.

    def note_request(self, player, request):
        if request["type"] == "done":
            self._stops.add((player, request["race"]))
        elif request["type"] == "leave":
            self._stops |= {(player, request["room"]), (player, None)}

    def closed(self, record, room):
        """To stop a seat without a move is to play it, but only if its own player did so.

        `room` is None if the race began and the room closed between two looks at the disk.
        """
        for row in record.players:
            asked = not self._stops.isdisjoint({(row.player, record.race), (row.player, room)})
            if row.moves or (asked and row.status == "done"):
                self._played[record.race, row.player] = row.score, row.time_ms
                self._played_in.add((record.tournament, row.player))
            else:
                self._checks["unplayed seats"] += 1

    def review(self):
        rows = self._stored.rows
        for seat in rows(
            "SELECT race, player FROM results "
            "UNION SELECT race, player FROM tournament_seats WHERE score IS NOT NULL "
            "UNION SELECT race, player FROM board_rows WHERE race IS NOT NULL"
        ):
            assert seat in self._played, f"a result is stored without play: {seat}"
        for entrant in rows("SELECT tournament, player FROM tournament_players WHERE rank > 0"):
            assert entrant in self._played_in, f"a rank is stored without play: {entrant}"
        played = {player for _, player in self._played}
        for (player,) in rows("SELECT player FROM board_rows WHERE points > 0"):
            assert player in played, f"a leaderboard has points without play: {player}"

    def check_table(self, view):
        for row in view["rows"]:
            results = [result for result in row["results"] if result]
            for result in results:
                figures = self._played.get((result["race"], row["player"]))
                assert figures, f"a table has a result without play: {row}"
                assert figures == (result["score"], result["time_ms"]), "a table misquotes a record"
            assert row["points"] == sum(result["points"] for result in results)
            assert results or row["rank"] is None, f"a table has a rank without play: {row}"
            self._checks["table rows"] += 1

    def check_season(self, season):
        codes = [each["tournament"] for each in season["tournaments"]]
        for row in season["rows"]:
            played = sum((code, row["player"]) in self._played_in for code in codes)
            assert 0 < row["played"] <= played, f"a season has points without play: {row}"
            self._checks["season rows"] += 1
