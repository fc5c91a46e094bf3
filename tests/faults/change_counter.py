"""Counts the changes that took effect, as opposed to those that were asked for."""

# Each row that one of these queries gains is one change.
_GAINED = {
    "withdraws": "SELECT tournament, player FROM tournament_players WHERE entry = 'withdrawn'",
    "is banned": "SELECT id FROM actions WHERE action = 'ban'",
    "is unbanned": "SELECT id FROM actions WHERE action = 'unban'",
    "is renamed": "SELECT id FROM actions WHERE action = 'rename'",
    "is deleted": "SELECT id FROM players WHERE deleted_ms IS NOT NULL",
    "becomes a bot": "SELECT id FROM players WHERE bot_since_ms IS NOT NULL",
    "voids": "SELECT id FROM actions WHERE action = 'void'",
    "voids undone": "SELECT id FROM actions WHERE action = 'unvoid'",
    "seasons ended": "SELECT number FROM seasons WHERE ended_ms IS NOT NULL",
}
_LOGGED = {
    "disqualify": "is disqualified",
    "reinstate": "is reinstated",
    "edit_tournament": "edits",
    "close_tournament": "closes",
}


class ChangeCounter:
    """Its names for what happens to a person are those of `tests/people/lists.py`."""

    def __init__(self, stored, auditor, counts):
        self._stored, self._auditor, self._counts = stored, auditor, counts
        self._facts, self._once = set(), set()
        self._version = 0
        self._absent = {}  # By open race: those who have had no connection since it was dealt.

    def hear(self, request, message):
        if request and (request["type"], message["type"]) == ("remove_member", "ok"):
            self._counts.update(["is removed", "removals from the club"])

    def review(self, connected):
        stored, rooms = self._stored, self._stored.rooms()
        facts = {(name, row) for name, sql in _GAINED.items() for row in stored.rows(sql)}
        for room in rooms:
            for name in ("is removed", "removals from a room"):
                facts |= {(name, (room.code, player)) for player in room.removed}
            if not room.options.tournament:
                facts |= {("is silenced", (room.code, player)) for player in room.silenced}
        self._counts.update(name for name, _ in facts - self._facts)
        self._facts = facts
        for state in stored.tournaments("version > ?", self._version):
            for entry in state.log:
                if name := _LOGGED.get(entry.request):
                    self._count_once(name, state.code, entry.number)
            for player in state.silenced:
                self._count_once("is silenced", state.code, player)
        (self._version,) = stored.column("SELECT COALESCE(MAX(version), 0) FROM tournaments")
        self._review_seats(rooms, connected)

    def _review_seats(self, rooms, connected):
        races = self._auditor.open_races
        idle = {player for room in rooms if room.race not in races for player in room.members}
        for id in races.keys() - self._absent.keys():
            self._absent[id] = set(races[id].seats)
            self._counts["starts another race"] += len(idle & self._absent[id])
        for id, absent in list(self._absent.items()):
            absent -= connected
            if id not in races:
                seats = [self._auditor.seat(id, player) for player in self._absent.pop(id)]
                self._counts["never comes"] += sum(not seat.moves for seat in seats)

    def _count_once(self, name, *what):
        if (name, what) not in self._once:
            self._once.add((name, what))
            self._counts[name] += 1
