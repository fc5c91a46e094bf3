"""What the simulation's players ask for. It is mostly sensible, so that races get somewhere."""

from samedeal_protocol import GAMES

IN_ROOMS = {"join": 12, "ready": 14, "start": 3, "watch": 8, "leave": 3, "remove": 2}
IN_ROOMS |= {"done": 1, "board": 2, "record": 2, "daily": 0.5}
IN_ROOMS |= {"say": 8, "appoint": 5, "silence": 2}
IN_TOURNAMENTS = {"enter": 16, "next_deal": 10, "start_round": 6, "follow": 2, "tournament": 2}
IN_TOURNAMENTS |= {"withdraw": 1, "end_round": 1, "disqualify": 1.5, "reinstate": 3, "history": 1}
IN_TOURNAMENTS |= {"close_tournament": 0.4, "from_race": 2, "record": 4, "done": 12}
IN_TOURNAMENTS |= {"say": 5, "appoint": 1, "silence": 1.5, "edit_tournament": 1}
_FOR_OFFICIALS = ("start_round", "end_round", "appoint", "silence", "disqualify", "reinstate")
_FOR_OFFICIALS += ("close_tournament", "edit_tournament")
_ABOUT_SOMEBODY = ("remove", "disqualify", "reinstate", "silence", "appoint")
_OWN = "FROM tournaments WHERE organiser = ?"


class RandomRequests:
    """It peeks at the server's rooms and at the disk."""

    def __init__(self, world, random, daily_games, *, tournaments):
        self._world, self._random, self._stored = world, random, world.stored
        self._daily_games, self._tournaments = daily_games, tournaments
        self._races, self._lines = ["none"], 0

    def for_player(self, player):
        random, rooms = self._random, self._world.rooms()
        mine = [room for room in rooms if player in room.state.members]
        races = [room.running.race for room in mine if room.running]
        races = [race for race in races if player in race.seats and race.seats[player].playing]
        if self._tournaments and random.random() < (0.5 if races else 0.8):
            return self._in_tournament(player)
        if races and random.random() < 0.8:
            race = random.choice(races)
            seat = race.seats[player]
            move = random.choice([*seat.board.legal() * 3, "draw", "draw", "undo", "1-2"])
            self._races.append(race.id)
            return {"type": "move", "race": race.id, "seq": seat.seq + 1, "move": move}
        for state in (room.state for room in rooms):
            if state.host and state.host.id == player and not state.casters:
                return {"type": "appoint", "room": state.code, "player": player, "role": "caster"}
        kind = self._weighted({**IN_ROOMS, "create": 6 if len(rooms) < 3 else 1})
        if kind in ("done", "board", "record"):
            return {"type": kind, "race": random.choice(self._races[-100:])}
        if kind == "daily":
            return {"type": kind, "game": random.choice(self._daily_games)}
        if kind == "create" or not rooms:
            return self._new_room()
        state = random.choice(rooms if kind in ("join", "watch") else mine or rooms).state
        return {"type": kind, "room": state.code, **self._details(kind, state.members)}

    def _new_room(self):
        random = self._random
        return {
            "type": "create",
            "game": random.choice(list(GAMES)),
            "deal": "shuffled",
            "seats": random.randint(1, 4),
            "limit_s": random.choice([5, 30, 90]),
            "countdown_s": random.choice([0, 0, 1]),
            "undo": random.random() < 0.8,
            "sit": random.random() < 0.7,
            "boards": random.choice(["safe", "safe", "live"]),
        }

    def _details(self, kind, likely):
        random = self._random
        if kind == "say":
            self._lines += 1
            return {"text": f"Line {self._lines}"}
        if kind == "edit_tournament":
            edits = {"open_s": random.choice([0, 1, 20, 60]), "break_s": random.choice([0, 3])}
            return dict([random.choice([*edits.items(), ("name", "Another night")])])
        if kind not in _ABOUT_SOMEBODY:
            return {}
        anybody = [*self._world.players.values(), ""]
        sensible = likely and kind != "appoint" and random.random() < 0.8
        whom = {"player": random.choice(list(likely) if sensible else anybody)}
        if kind == "appoint":
            return whom | {"role": random.choice(["caster", "caster", "official", None])}
        undoing = {"remove": "removed", "silence": "silenced"}.get(kind)
        return whom | ({undoing: random.random() < 0.7} if undoing else {})

    def _in_tournament(self, player):
        random, stored = self._random, self._stored
        clubs = stored.rows("SELECT code, invite FROM clubs")
        for club, invite in clubs:
            if player not in stored.members(club) and random.random() < 0.3:
                return {"type": "join_club", "invite": invite}
        unfinished = self._world.auditor.tournaments.unfinished()
        if len(unfinished) < 2 or random.random() < 0.02:
            return self._new_tournament(random.choice([None, *(club for club, _ in clubs * 3)]))
        kind = self._weighted(IN_TOURNAMENTS)
        if kind == "history":
            return {"type": kind}
        race = random.choice(self._world.auditor.tournaments.races()[-3:] or ["none"])
        if kind in ("record", "done"):
            return {"type": kind, "race": race}
        if kind == "from_race":
            return {"type": "create", "game": "german", kind: race}
        codes = list(unfinished)
        if kind in _FOR_OFFICIALS:
            codes = [code for code in codes if unfinished[code] == player] or codes
        if kind == "disqualify":  # It also corrects what has finished.
            codes += stored.column(f"SELECT code {_OWN} ORDER BY version DESC LIMIT 2", player)
        elif kind == "reinstate":
            struck = "SELECT tournament FROM tournament_players WHERE disqualified = 1"
            codes = stored.column(f"SELECT code {_OWN} AND code IN ({struck})", player) or codes
        code = random.choice(codes)
        entrants = stored.entrants(code)
        if kind == "start_round" and len(entrants) < 3 and random.random() < 0.8:
            kind = "enter"
        likely = [id for id, struck in entrants.items() if struck or kind != "reinstate"]
        return {"type": kind, "tournament": code, **self._details(kind, likely)}

    def _new_tournament(self, club):
        random = self._random
        format = random.choice(["anytime", "rounds", "rounds", "knockout"])
        return {
            **{"type": "create_tournament", "name": "Night", "format": format, "club": club},
            "game": random.choice(["german", "chateau"]),
            "deals": random.randint(1, 3),
            "seats": random.choice([2, 3, 9, 9]),
            "open_s": {"anytime": 40, "rounds": random.choice([0, 20])}.get(format, 0),
            "break_s": random.choice([0, 2]),
            "limit_s": random.choice([5, 15, 15, 200]),
            "countdown_s": random.choice([0, 1]),
            "blind": random.random() < 0.2,
            "allow_bots": random.random() < 0.2,
            "key": str(random.random()),
        }

    def _weighted(self, weights):
        return self._random.choices(list(weights), list(weights.values()))[0]
