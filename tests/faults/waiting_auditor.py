"""Nothing waits on somebody who cannot come.

It finds waits from the disk and from who is connected. Each has the time that the manual allows it.
"""

from typing import NamedTuple

_AT_ONCE_S = 3
_RECONNECT_S = 15 + _AT_ONCE_S
_AWAY_S = 30 + _AT_ONCE_S
_IDLE_S = 90 + _AT_ONCE_S
_STEPS = 3  # A step can end before the work that it set off, however far it moved the clock.


class Wait(NamedTuple):
    what: str
    allowed_s: int


class WaitingAuditor:
    def __init__(self, stored, auditor, clock):
        self._stored, self._auditor, self._clock = stored, auditor, clock
        self._since = {}  # When each wait was first seen, and in how many steps.

    def overdue(self, connected):
        """Call it after each step. A fault excuses a wait, so these are only suspects."""
        now_ms, before = self._clock.now().wall_ms, self._since
        self._since = {}
        for wait in self.waits(connected):
            since_ms, steps = before.get(wait, (now_ms, 0))
            self._since[wait] = since_ms, steps + 1
            self._auditor.checks["waits"] += not steps
        return {
            wait
            for wait, (since_ms, steps) in self._since.items()
            if steps >= _STEPS and now_ms - since_ms >= wait.allowed_s * 1000
        }

    def waits(self, connected):
        accounts = self._stored.accounts()
        shut_out = {id for id, account in accounts.items() if account.banned or account.deleted}
        found = set()
        for room in self._stored.rooms():
            found.update(self._in_room(room, connected, shut_out))
        for state in self._stored.tournaments("finished_ms IS NULL"):
            found.update(self._in_tournament(state, accounts, shut_out))
        return found

    def _in_room(self, room, connected, shut_out):
        where, heat = f"room {room.code} after {room.races} races", room.options.tournament
        if race := self._auditor.open_races.get(room.race):
            playing = {id: seat for id, seat in race.seats.items() if seat.playing}
            if playing.keys() <= shut_out:
                yield Wait(f"{where} waits for nobody who can sign in", _AT_ONCE_S)
            elif heat and not heat.alone and connected.isdisjoint(playing):
                came = any(seat.moves for seat in playing.values())
                yield Wait(f"{where} waits for {sorted(playing)}", _IDLE_S if came else _AWAY_S)
        elif not (heat or room.options.daily):
            for id in shut_out & room.members.keys():
                yield Wait(f"{where} keeps a seat for {id}, who is shut out", _AT_ONCE_S)
            here = [member for id, member in room.members.items() if id in connected]
            agreed = room.races and len(here) >= 2 and all(member.ready for member in here)
            if room.started or agreed:
                yield Wait(f"{where} waits to start", _AWAY_S)
            for id in room.members.keys() - connected:
                if room.members[id].ready:
                    yield Wait(f"{where} counts on {id}, who has gone", _AWAY_S)

    def _in_tournament(self, state, accounts, shut_out):
        stored, rules, where = self._stored, state.rules, f"tournament {state.code}"
        members = stored.members(state.club) if state.club else accounts
        entrants = stored.entrants(state.code)
        never = {id for id, a in accounts.items() if a.deleted or (a.bot and not rules.allow_bots)}
        able = {id for id, struck in entrants.items() if not struck and id in members}
        able -= shut_out | never
        sql = "SELECT player, race, ended FROM tournament_seats WHERE tournament = ?"
        seats = stored.rows(sql, state.code)
        for player, race, ended in seats:
            seat = None if ended or player in able else self._auditor.seat(race, player)
            if seat and seat.playing:
                yield Wait(f"{where} waits for {player}, who may not play {race}", _AT_ONCE_S)
        if not all(ended for *_, ended in seats):
            return
        holders = [player for player, *_ in seats]
        done = all(id in never or holders.count(id) == rules.deals for id in holders)
        if state.closed_ms or (done and len(set(holders)) >= rules.seats):
            yield Wait(f"{where} waits, though nobody can play on", _AT_ONCE_S)
        elif 0 < len(state.rounds) < rules.deals and (able or rules.format == "knockout"):
            what = f"{where} waits after round {len(state.rounds)}"
            yield Wait(what, state.break_s + _RECONNECT_S)
        elif accounts[state.organiser].deleted and not (
            state.started_ms or state.club or state.officials
        ):
            yield Wait(f"{where} waits for a deleted organiser", _AT_ONCE_S)
