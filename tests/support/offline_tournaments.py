"""Tournaments whose results are written down rather than played."""

from operator import attrgetter

import pytest

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.tournaments import CreateTournament
from samedeal_server.scoring.days import timestamp
from samedeal_server.tournament_rules import creation, entry, officiating, progress, rounds, view
from samedeal_server.tournament_rules.state import Attempt, Result
from samedeal_server.tournament_rules.table import Table
from samedeal_server.tournament_rules.tournament import Place


def with_results(results, deals=None, code="NIGHT", now_ms=1):
    """A running `anytime` tournament. Entrant `P0` has the first row of `results`, and so on.

    A row has a score and a time for each deal, or None.
    """
    deals = deals or len(results[0])
    asked = CreateTournament("Night", "chateau", "anytime", deals=deals)
    tournament = creation.create(code, Player("P0", "P0", False), asked, now_ms)
    tournament.state.commitments, tournament.state.started_ms = ["0" * 64] * deals, now_ms
    for number, own in enumerate(results):
        player = f"P{number}"
        entry.enter(tournament, Player(player, player, False))
        for deal, result in enumerate(own, 1):
            if result:
                score, time_ms = result
                attempt = Attempt(player, deal, "ROOM", f"{player}-{deal}", alone=True, ended=True)
                attempt.result = Result(score, time_ms, "done")
                tournament.note(attempt)
    return tournament


def rows_of(tournament):
    table = Table(tournament)
    list(table.build())
    return [view.row(tournament, table, person) for person in table.order]


def refusal_of(action, *details, **fields):
    with pytest.raises(Refused) as raised:
        action(*details, **fields)
    return raised.value


def person(name):
    return Player(name, name)


class OfflineTournament:
    """A tournament that is run as the server runs it, by names that are also the players' ids."""

    def __init__(self, format, *entrants, by="Oz", starts_in_s=None, **options):
        self.now_ms = 1_000_000
        if starts_in_s is not None:
            options["starts_at"] = timestamp(self.now_ms + starts_in_s * 1000)
        asked = CreateTournament("Night", "chateau", format, **options)
        self.tournament = creation.create("NIGHT", person(by), asked, self.now_ms)
        self.state, self.organiser = self.tournament.state, by
        self.state.commitments = ["0" * 64] * self.state.rules.deals
        self._places = 0
        self.enter(*entrants)

    def enter(self, *names):
        for name in names:
            entry.enter(self.tournament, person(name))
        self.wait(0)

    def withdraw(self, name):
        entry.withdraw(self.tournament, name)
        self.wait(0)

    def change_account(self, name, **facts):
        for fact, value in facts.items():
            setattr(self.tournament.people[name], fact, value)
        self.wait(0)

    def ask(self, kind, *details, by=None, absent=(), **fields):
        """Make an official's request, and return any note."""
        request = kind(*details, tournament="NIGHT", **fields)
        named = person(fields["player"]) if "player" in fields else None
        facts = officiating.Facts(self._place, absent, named)
        official = person(by or self.organiser)
        note = officiating.officiate(self.tournament, official, request, facts, self.now_ms)
        self.wait(0)
        return note

    def end_round(self, **scores):
        """Whoever is given no score did not play."""
        for name, attempt in self.tournament.attempts[len(self.state.rounds)].items():
            self._end(attempt, scores.get(name))
        self.wait(0)

    def play_alone(self, name, *scores):
        for score in scores:
            self._end(self.begin_alone(name), score)
            self.wait(0)

    def begin_alone(self, name, deal=None):
        return entry.next_deal(self.tournament, name, deal, self._place)[0]

    def wait(self, seconds):
        self.now_ms += seconds * 1000
        progress.settle(self.tournament, self.now_ms)
        if seconds and rounds.is_due(self.state, self.now_ms):
            rounds.start(self.tournament, (), self._place, self.now_ms)
            progress.settle(self.tournament, self.now_ms)

    def view(self, name):
        table = Table(self.tournament)
        list(table.build())
        whole = view.for_onlooker(self.tournament, table, rows_of(self.tournament), self.now_ms)
        return view.for_player(whole, self.tournament, table, person(name))

    @property
    def ranks(self):
        return {row.player: row.rank for row in rows_of(self.tournament)}

    def table(self, *fields):
        return [attrgetter(*fields)(row) for row in rows_of(self.tournament)]

    @property
    def through(self):
        return self.tournament.active()

    @property
    def log(self):
        return [line.message for line in self.view(self.organiser).log]

    def _end(self, attempt, score):
        attempt.ended, attempt.result = True, None if score is None else Result(score, 1000, "done")
        self.tournament.note(attempt)

    def _place(self):
        number, self._places = self._places, self._places + 1
        return Place(f"ROOM{number}", f"race{number}")
