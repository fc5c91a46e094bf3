"""Builds the database of a server that has run for a long time, by writing its rows directly.

The rows are written in the schema of one fixed version, and the server's own migrations then bring
the file up to date. So whatever a later migration derives from them is derived as it is for users.
The moves of old races have been pruned.
"""

import random
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from datetime import date
from itertools import count
from typing import NamedTuple

from samedeal_protocol import GAMES, commitment
from samedeal_protocol.deals import shuffled_deal
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.tournaments import CreateTournament
from samedeal_protocol.standings import shared_ranks
from samedeal_server.base.codes import hash_token
from samedeal_server.base.names import Name
from samedeal_server.club_rules.schedule import Plan
from samedeal_server.club_rules.weeks import Weekly
from samedeal_server.room.journal import Curve, Member, Options, RoomState
from samedeal_server.scoring.days import DAY_MS, day_of, spans_of
from samedeal_server.scoring.points import merit_of_points, merit_of_result, points_for
from samedeal_server.scoring.ratings import Skill
from samedeal_server.storage import packing
from samedeal_server.storage.boards.boards import SHIFTS, board_name
from samedeal_server.storage.engines import sqlite_file
from samedeal_server.storage.engines.database import migrations
from samedeal_server.storage.engines.transfer import transfer
from samedeal_server.storage.players.player_names import name_key, skeleton_key
from samedeal_server.tournament_rules.state import (
    Attempt,
    Person,
    Result,
    Round,
    Rules,
    State,
)
from samedeal_server.tournament_rules.table import Table, note_ranks
from samedeal_server.tournament_rules.tournament import Tournament
from tests.support.programs import sql

USUAL, TEN_TIMES, TINY = 1, 10, 0.05
_SCHEMA = 9
_GAMES = ("german", "chateau")
_HOUR_MS = 3_600_000
_HEAT = 100
_DEALS = {game: shuffled_deal(GAMES[game], "big data") for game in _GAMES}
_PACKED_DEALS = {game: packing.pack(deal) for game, deal in _DEALS.items()}
_COMMITMENTS = {g: commitment(GAMES[g], deal.seed, deal.cards) for g, deal in _DEALS.items()}
_CURVE = packing.pack(Curve([(number * 9000, number) for number in range(12)], 120_000))


def player_id(number):
    return f"{number * 0x9E3779B97F4A7C15 % 2**56:014x}"  # They sort in no order, as real ones do.


def name_of(number):
    return f"Player {number}"


def token_of(number):
    return f"token-{number:032}"


class Site(NamedTuple):
    """What a database holds. Players are given by number: see `player_id` and `token_of`."""

    players: int
    members: range  # Of the big club. The first is its officer.
    club: str
    invite: str
    calendar: str  # The secret of the officer's feed.
    evenings: list[str]  # The club's finished tournaments, oldest first.
    open_tournaments: list[str]  # They are public, and start tomorrow.
    rooms: list[str]  # Lobbies with one player, who is not connected. Every second is private.
    veterans_races: dict[str, list[str]]  # By kind, oldest first.
    first_day: str
    moderator: int = 0
    veteran: int = 1  # The officer of the big club too, who has played every evening and daily.


def build(path, scale, now_ms=None):
    """Make a SQLite file at `path`. At `TEN_TIMES`, it holds three years."""
    history = _History(scale, now_ms or round(time.time() * 1000))
    site = history.make()
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;"
            f"PRAGMA application_id = {int.from_bytes(b'deal')}; PRAGMA user_version = {_SCHEMA};"
            + "\n".join(migrations()[:_SCHEMA])
        )
        file.execute("BEGIN")
        for table, rows in history.rows.items():
            file.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
        for shift in SHIFTS:
            file.execute(
                f"INSERT INTO board_counts SELECT board, {shift}, merit >> {shift}, COUNT(*) "
                "FROM board_rows GROUP BY 1, 3"
            )
        file.execute("COMMIT")
    sqlite_file.claim(path).close()
    return site


async def copy_to_postgresql(path, url):
    """The database at `url` must be empty. It is left as autovacuum would in time leave it."""
    await transfer(path, url)
    await sql(url, "VACUUM ANALYZE")


class _History:
    def __init__(self, scale, now_ms):
        self.rows = defaultdict(list)
        self._scale = scale
        self._now_ms = now_ms
        self._chance = random.Random(1)
        self._days = self._scaled(109.5, least=3)
        self._ids = [player_id(number) for number in range(self._scaled(10_000, least=200))]
        self._members = range(1, 1 + self._scaled(50, least=12))
        self._veteran = self._ids[1]
        self._serials = count(1)
        self._veterans_races = defaultdict(list)
        self._rated = defaultdict(list)  # The rank and the change of skill, by player and game.

    def make(self):
        self._add_players()
        self._add_dailies()
        club = self._add_club(self._members)
        for number in range(self._scaled(20)):
            first = len(self._ids) // 2 + number * 10
            self._add_club(range(first, first + 10))
        evenings = self._add_evenings(club)
        self._add_finished_tournaments(self._scaled(2000, least=30) - len(evenings))
        waiting = [self._add_open_tournament() for _ in range(self._scaled(20, least=2))]
        self._add_races()
        self._add_ratings()
        self._add_moderation()
        return Site(
            players=len(self._ids),
            members=self._members,
            club=club,
            invite=f"{club}{club}",
            calendar=f"{club}-1",
            evenings=evenings,
            open_tournaments=waiting,
            rooms=[self._add_room(number) for number in range(self._scaled(100, least=2))],
            veterans_races={
                kind: [race for _, race in sorted(races)]
                for kind, races in self._veterans_races.items()
            },
            first_day=day_of(self._now_ms - self._days * DAY_MS),
        )

    def _scaled(self, usual, least=1):
        return max(least, round(usual * self._scale))

    def _code(self, length=8):
        return f"{next(self._serials) * 0x9E3779B1 % 16**length:0{length}X}"

    def _past_ms(self):
        return self._now_ms - _HOUR_MS - int(self._chance.random() * self._days * DAY_MS)

    def _strangers(self, how_many):
        numbers = self._chance.sample(range(self._members.stop, len(self._ids)), how_many)
        return [self._ids[number] for number in numbers]

    def _add_players(self):
        since_ms = self._now_ms - (self._days + 1) * DAY_MS
        for number, id in enumerate(self._ids):
            name = name_of(number)
            key = name_key(Name(name, name.lower()))
            self.rows["players"].append(
                (id, name, key, 0, 0, since_ms, None, skeleton_key(name), key, None)
            )
            token = hash_token(token_of(number))
            self.rows["secrets"].append((token, id, "token", since_ms, None, None))
        self.rows["moderators"].append((self._ids[0],))

    def _add_race(self, players, game, kind, ended_ms, *, private=False):
        """Returns its id, and each player's result."""
        race, goal, draw = player_id(-next(self._serials)), GAMES[game].goal, self._chance.random
        results = {}
        for player in players:
            score = min(goal, 8 + int(draw() * goal * 1.2))
            status = "won" if score == goal else "done"
            results[player] = Result(score, 60_000 + int(draw() * 800_000), status, draw() < 0.002)
        ranks = shared_ranks(result.merit for result in results.values())
        self.rows["races"].append((race, ended_ms, None))
        about = (game, kind, int(private), ended_ms, len(players))
        for player, result in results.items():
            rank, change = ranks[result.merit], (None, None)
            if kind == "rated":
                change = (0.1, 6) if rank == 1 else (-0.1, -6)
                self._rated[player, game].append((rank, change[0]))
            figures = (rank, result.score, result.time_ms, 99, result.status, int(result.flagged))
            self.rows["results"].append((race, player, *about, *figures, 0, *change))
        if self._veteran in results:
            self._veterans_races[kind].append((ended_ms, race))
        return race, results

    def _add_dailies(self):
        totals = defaultdict(lambda: [0, 0, 0])
        members = [self._ids[number] for number in self._members[1:]]
        for ago in range(self._days, -1, -1):
            at_ms = self._now_ms - ago * DAY_MS
            day = day_of(at_ms)
            for game in _GAMES:
                self.rows["dailies"].append((game, day, _PACKED_DEALS[game], int(ago > 0)))
                players = self._strangers(50 if ago else self._scaled(200))
                if ago:  # Today's is left for the veteran and the club to play.
                    players += [self._veteran, *self._chance.sample(members, 10)]
                for player in players:
                    race, results = self._add_race([player], game, "daily", at_ms)
                    self.rows["attempts"].append((player, game, day, "GONE00", race, 1))
                    self._add_to_boards(totals, player, game, day, race, results[player])
        for (player, board), (points, played, wins) in totals.items():
            row = (player, board, merit_of_points(points), points, played, wins, None)
            self.rows["board_rows"].append(row)

    def _add_to_boards(self, totals, player, game, day, race, result):
        league, won = "bots" if result.flagged else "people", int(result.status == "won")
        points = points_for(GAMES[game], result.score, result.time_ms)
        merit = merit_of_result(result.score, result.time_ms)
        row = (player, board_name(game, day, league), merit, points, 1, won, race)
        self.rows["board_rows"].append(row)
        for span in spans_of(day)[1:]:
            total = totals[player, board_name(game, span, league)]
            total[:] = total[0] + points, total[1] + 1, total[2] + won

    def _add_club(self, members):
        club, officer = self._code(), self._ids[members[0]]
        since_ms = self._now_ms - self._days * DAY_MS
        self.rows["clubs"].append((club, f"Club {club}", officer, None, f"{club}{club}", 1, 1))
        self.rows["seasons"].append((club, 1, since_ms, None, None))
        self.rows["club_members (club, player, officer, joined_ms, calendar)"] += [
            (club, self._ids[number], int(number == members[0]), since_ms, f"{club}-{number}")
            for number in members
        ]
        weekday = date.fromisoformat(day_of(self._now_ms + 3 * DAY_MS)).strftime("%A").lower()
        options = CreateTournament("Club evening", "german", "rounds", club=club)
        plan = Plan(self._code(), officer, Weekly(weekday, "19:30", "UTC"), options)
        plan.made_until = plan.days(self._now_ms, 1)[
            0
        ]  # So that a server has no work at its start.
        due_ms = plan.weekly.start_ms(plan.made_until)
        self.rows["schedules"].append((plan.code, club, due_ms, packing.pack(plan)))
        return club

    def _add_evenings(self, club):
        """About four in five members come to each, and all of them are in one season."""
        others, evenings = [self._ids[number] for number in self._members[1:]], []
        how_many = self._scaled(15, least=3)
        for ago in range(how_many, 0, -1):
            coming = round(len(others) * self._chance.uniform(0.7, 0.9))
            players = [self._veteran, *self._chance.sample(others, coming)]
            at_ms = self._now_ms - ago * self._days * DAY_MS // (how_many + 1)
            evenings.append(self._add_played("Club evening", "rounds", players, at_ms, club))
        return evenings

    def _add_finished_tournaments(self, how_many):
        """Most are challenges. The veteran is in one in twenty, and made half of those."""
        names = {id: name_of(number) for number, id in enumerate(self._ids)}
        for number in range(how_many):
            if number % 10 == 9:
                self._add_played("Open evening", "rounds", self._strangers(10), self._past_ms())
                continue
            players = self._strangers(2)
            if number % 20 == 0:
                players[number // 20 % 2] = self._veteran
            self._add_played(
                f"{names[players[0]]}'s challenge", "anytime", players, self._past_ms()
            )

    def _new_tournament(self, name, format, players, at_ms, club=None):
        challenge = format == "anytime"
        rules = Rules(
            game=_GAMES[len(players) % 2],
            format=format,
            deals=3,
            seats=2 if challenge else 1000,
            blind=challenge,
            allow_bots=False,
            grade=None,
            limit_s=900,
            countdown_s=3,
            undo=True,
            private=challenge or club is not None,
        )
        state = State(
            code=self._code(),
            name=name,
            organiser=players[0],
            rules=rules,
            created_ms=at_ms - _HOUR_MS,
            starts_at_ms=None,
            open_s=7 * 24 * 3600 if challenge else 0,
            break_s=30,
            commitments=[_COMMITMENTS[rules.game]] * 3,
            seats_taken=len(players),
            club=club,
        )
        tournament = Tournament(state)
        tournament.people = {id: Person(id, "", False, entry="entered") for id in players}
        return tournament

    def _add_played(self, name, format, players, at_ms, club=None):
        tournament = self._new_tournament(name, format, players, at_ms, club)
        state, alone = tournament.state, format == "anytime"
        state.started_ms, state.closed_ms, state.finished_ms = at_ms - _HOUR_MS, at_ms, at_ms
        state.unsealed = [*state.numbers]
        heats = len(players) if alone else -(-len(players) // _HEAT)
        for deal in state.numbers:
            ended_ms = at_ms - (3 - deal) * 900_000
            if not alone:
                state.rounds.append(Round(ended_ms - 800_000, ["GONE00"], False, ended_ms))
                state.add_to_log(ended_ms, players[0], "start_round", f"started round {deal}")
            for heat in range(heats):
                race, results = self._add_race(
                    players[heat::heats], state.rules.game, "race", ended_ms, private=alone
                )
                for player, result in results.items():
                    tournament.note(Attempt(player, deal, "GONE00", race, alone, True, result))
        table = Table(tournament)
        list(table.build())
        note_ranks(tournament, table)
        return self._store(tournament, None)

    def _add_open_tournament(self):
        tournament = self._new_tournament("Open night", "rounds", self._strangers(20), self._now_ms)
        tournament.state.starts_at_ms = self._now_ms + DAY_MS
        return self._store(tournament, tournament.state.starts_at_ms)

    def _store(self, tournament, due_ms):
        state, version = tournament.state, len(self.rows["tournaments"]) + 1
        code, public = state.code, int(not state.rules.private)
        in_club = (state.club, 1, None) if state.club else (None, None, None)
        head = (code, state.organiser, None, public, state.finished_ms, version, due_ms)
        self.rows["tournaments"].append((*head, packing.pack(state), *in_club))
        for deal, attempts in tournament.attempts.items():
            self.rows["tournament_deals"].append((code, deal, _PACKED_DEALS[state.rules.game]))
            for a in attempts.values():
                seat, r = (code, deal, a.player, version, a.room, a.race, int(a.alone)), a.result
                result = (r.score, r.time_ms, r.status, int(r.flagged))
                self.rows["tournament_seats"].append((*seat, 1, 0, *result, _CURVE))
        self.rows["tournament_players"] += [
            (code, p.id, version, p.entry, 0, 0, p.rank, int(p.tied))
            for p in tournament.people.values()
        ]
        return code

    def _add_races(self):
        """Of two players. Half are rated, and some of the others are private."""
        lacking = self._scaled(2000, least=60) - sum(map(len, self._veterans_races.values()))
        for number in range(lacking + self._scaled(5000)):
            players = (
                [self._veteran, *self._strangers(1)] if number < lacking else self._strangers(2)
            )
            game, kind = _GAMES[number // 2 % 2], ("race", "rated")[number % 2]
            self._add_race(players, game, kind, self._past_ms(), private=number % 6 == 0)

    def _add_ratings(self):
        for (player, game), races in self._rated.items():
            skill = Skill(25 + sum(change for _, change in races) + self._chance.random(), 5)
            figures = (len(races), sum(rank == 1 for rank, _ in races))
            self.rows["ratings"].append((player, game, *skill, *figures))
            board, merit = board_name(game, "ratings", "people"), merit_of_points(skill.rating)
            self.rows["board_rows"].append((player, board, merit, skill.rating, *figures, None))

    def _add_moderation(self):
        """Reports, of which one in twenty is open, the log, and recent chat and notices."""
        reports = "reports (player, race, reporter, at_ms, reason, closed, said)"
        actions = "actions (at_ms, action, subject, reason, moderator, player, race)"
        chat = "tournament_chat (tournament, player, at_ms, text, seen)"
        for number in range(self._scaled(500, least=20)):
            race, player, *_ = self._chance.choice(self.rows["results"])
            at_ms, (reporter,) = self._past_ms(), self._strangers(1)
            closed = int(number % 20 > 0)
            self.rows[reports].append((player, race, reporter, at_ms, "Too quick", closed, ""))
            subject = f"race {race}, player {player}"
            self.rows[actions].append((at_ms, "dismiss", subject, "", self._ids[0], player, race))
            self.rows["notices (at_ms, player)"].append((self._now_ms - _HOUR_MS, reporter))
        for _ in range(self._scaled(5000)):
            code, player, *_ = self._chance.choice(self.rows["tournament_players"])
            self.rows[chat].append((code, player, self._now_ms - DAY_MS, "Good luck, all", ""))

    def _add_room(self, number):
        """Its player is one of the last, so that the others sit nowhere."""
        host = len(self._ids) - 1 - number
        player = Player(self._ids[host], name_of(host))
        options = Options("german", 2, "shuffled", 900, 0, private=number % 2 == 1)
        state = RoomState(self._code(6), options, {player.id: Member(player)})
        self.rows["rooms"].append((state.code, None, packing.pack(state), 0, 0))
        self.rows["seats"].append((player.id, state.code))
        return state.code
