"""No result changes except by a correction that is in a log.

It compares each table with the one that the same onlooker was shown before, and the disk with
what it held before.
"""

_VOIDS = {"void", "unvoid"}
_RULINGS = {"disqualify", "reinstate", "ban", "unban", "bot"}
_RESULTS = (
    "SELECT 'results', race, player, voided, score, time_ms, status, rank FROM results UNION ALL "
    "SELECT 'seats', race, player, voided, score, time_ms, status, deal FROM tournament_seats "
    "WHERE ended = 1"
)


class CorrectionsAuditor:
    def __init__(self, stored, checks):
        self._stored, self._checks = stored, checks
        self._results, self._last_action = {}, 0
        self._tables, self._seasons = {}, {}

    def review(self):
        rows, before = self._stored.rows, self._results
        actions = rows(
            "SELECT id, action, race, player FROM actions WHERE id > ?", self._last_action
        )
        self._last_action = max((id for id, *_ in actions), default=self._last_action)
        logged = {(race, player) for _, action, race, player in actions if action in _VOIDS}
        self._results = {row[:3]: row[3:] for row in rows(_RESULTS)}
        for key, (voided, *figures) in before.items() - self._results.items():
            assert key in self._results, f"a stored result is lost, and no log says so: {key}"
            assert list(self._results[key][1:]) == figures, f"a stored result changed: {key}"
            _, race, player = key
            assert logged & {(race, player), (race, None)}, f"no log has the void of {key}"
            self._checks["stored results voided" if not voided else "stored results restored"] += 1

    def check_table(self, view):
        before, self._tables[view["tournament"]] = self._tables.get(view["tournament"]), view
        if before is None:
            return
        known = before["log"][-1]["number"] if before["log"] else 0
        news = [entry for entry in view["log"] if entry["number"] > known]
        rows = {row["player"]: row for row in view["rows"]}
        for old in before["rows"]:
            new = rows[old["player"]]
            logged = {entry["action"] for entry in news if entry["player"] == old["player"]}
            for was, now in zip(old["results"], new["results"], strict=True):
                if (was or before["finished_at"]) and _figures(was) != _figures(now):
                    self._require(logged & _VOIDS, "a result", was, now)
            if (old["status"] == "disqualified") != (new["status"] == "disqualified"):
                self._require(logged & _RULINGS, "a disqualification", old, new)
            if old["rank"] and not new["rank"]:
                self._require(logged & (_VOIDS | _RULINGS), "a place in the field", old, new)
        if before["finished_at"] and _standings(before) != _standings(view):
            logged = {entry["action"] for entry in news} & (_VOIDS | _RULINGS)
            self._require(logged, "a final table", _standings(before), _standings(view))

    def check_season(self, club, season):
        states = self._stored.tournaments("club = ? AND season = ?", club, season["number"])
        corrections = {
            (state.code, entry.number)
            for state in states
            for entry in state.log
            if entry.request in _VOIDS | _RULINGS
        }
        before, known = self._seasons.get((club, season["number"]), (season, corrections))
        self._seasons[club, season["number"]] = season, corrections
        old, new = _standings(before), _standings(season)
        if old == new or (not before["ended_at"] and before["best"] != season["best"]):
            return
        grew = not before["ended_at"] and len(season["tournaments"]) > len(before["tournaments"])
        if not (grew and all(id in new and new[id][1] >= old[id][1] for id in old)):
            self._require(corrections - known, "a season", old, new)

    def _require(self, logged, what, before, after):
        assert logged, f"{what} changed, and no log says so: from {before} to {after}"
        self._checks["logged corrections"] += 1


def _figures(result):
    return result and (result["race"], result["score"], result["time_ms"], result["status"])


def _standings(table):
    return {row["player"]: (row["rank"], row["points"]) for row in table["rows"]}
