import asyncio
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from samedeal_server.delivery.spectators import Spectators
from samedeal_server.hosting.committer import Committer
from samedeal_server.notice_rules.posts import Outcome
from samedeal_server.notice_rules.tournaments import Before
from samedeal_server.room import readiness
from samedeal_server.room.contents import Contents
from samedeal_server.room.racing.gate import Gate
from samedeal_server.room.racing.hosted_race import HostedRace
from samedeal_server.room.racing.race import Race
from samedeal_server.room.step import Step
from samedeal_server.storage.engines.database import in_turn
from samedeal_server.storage.inbox.deliveries import DeliveryStore
from samedeal_server.storage.moderation import voiding
from samedeal_server.storage.moderation.moderation import Moderation
from samedeal_server.storage.races.receipt import Receipt
from samedeal_server.storage.tournaments import tournament_notices, tournament_rows
from samedeal_server.tournament_rules import orders
from samedeal_server.tournament_rules.chat import Hearer
from samedeal_server.tournament_rules.state import Result
from samedeal_server.tournaments.views import Views
from tests.faults.simulation import simulate
from tests.people.lists import CHANGES
from tests.support.boards import ROOT

pytestmark = pytest.mark.judged

IN_ROOMS = {"crashes", "failed commits", "moves", "resends", "results", "views", "lines"}
IN_ROOMS |= {"removals from a room", "unplayed seats", "voids", "waits"}
IN_TOURNAMENTS = {"tournament results", "tournament deals shown", "table rows", "season rows"}
IN_TOURNAMENTS |= {"edits", "closes", "removals from the club", "seasons ended"}
IN_TOURNAMENTS |= {"notices delivered"}
IN_TOURNAMENTS |= {"logged corrections", *CHANGES, *IN_ROOMS - {"removals from a room"}}


def seeds_from(first, count=10):
    """All are of one kind. A later one is needed only if the first misses what is sought."""
    return range(first, first + 3 * count, 3)


@pytest.mark.parametrize(("first", "wanted"), [(0, IN_ROOMS), (2, IN_TOURNAMENTS)])
async def test_every_promise_holds_through_errors_crashes_and_changes_to_people(first, wanted):
    missing = set(wanted)
    for seed in seeds_from(first):
        missing -= set(await simulate(seed, 400))
        if not missing:
            break
    assert not missing


def test_a_seed_repeats_its_run_in_another_process():
    def run(hash_seed):
        words = ["-m", "tests.faults.simulation", "--first", "8", "--seeds", "1", "--rounds", "60"]
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, *words], env=env, cwd=ROOT)

    assert run("1") == run("2")


def _acknowledge_first(submit):
    def early(self, room, writes, then, *details):
        submit(self, room, writes, lambda stored: None)
        then(Receipt(), *details)

    return early


def _show_the_public(post):
    return lambda self, send: post(self, replace(send, casters=()))


def _unjournalled_stop(stop):
    return lambda self, player, now, step, **how: stop(self, player, now, Step(), **how)


def _stop_for_them(stop):
    return lambda self, player, now, step, **_: stop(self, player, now, step)


def _score_no_shows(attempt_of):
    def scored(row):
        attempt = attempt_of(row)
        if attempt.ended and row[-2] is None:
            attempt.result = Result(8, 0, "timeout")
        return attempt

    return scored


def _void_unlogged(_):
    async def void(self, race, player):
        async with in_turn(self._db) as tx:
            await voiding.set_void(tx, race, None, 0, voided=True)

    return void


def _tell_again(of):
    return lambda state: of(state)._replace(finished=False)


def _try_once(settle):
    return lambda self, tried, now_ms: settle(
        self, [(parcel, Outcome("delivered")) for parcel, _ in tried], now_ms
    )


def _no_notice(_):
    return lambda *_, **__: asyncio.sleep(0)


BUGS = {
    "early-reply": (
        Committer,
        "submit",
        _acknowledge_first,
        "stored|not on disk|rooms differ|unsaved",
        3,
    ),
    "unjournalled-stop": (
        Race,
        "stop",
        _unjournalled_stop,
        "another state|rival's board|too early",
        3,
    ),
    "open-gate": (Gate, "cards_seen_by_all", lambda _: lambda self: 104, "too early", 3),
    "open-seal": (Views, "why_sealed", _no_notice, "sealed card", 5),
    "loud-room": (Contents, "in_play", lambda _: frozenset(), "text reached", 0),
    "loud-tournament": (Hearer, "may_read", lambda _: lambda *_: True, "text reached|spoilt", 5),
    "public-desk": (Spectators, "post", _show_the_public, "too early|rival's board", 3),
    "stopped-no-show": (HostedRace, "stop", _stop_for_them, "without play", 2),
    "scored-no-show": (
        tournament_rows,
        "attempt_of",
        _score_no_shows,
        "table has a result|rank is stored without play",
        2,
    ),
    "struck-plays-on": (orders, "seats_to_end", lambda _: lambda _: [], "may not play", 17),
    "patient-round": (HostedRace, "time_out", lambda _: lambda *_: None, r"waits for \[", 20),
    "ready-for-ever": (
        readiness,
        "lapse",
        lambda _: lambda *_: False,
        "who has gone|waits to start",
        0,
    ),
    "told-twice": (Before, "of", _tell_again, "made twice", 2),
    "tried-once": (DeliveryStore, "settle", _try_once, "never arrived", 2),
    "unlogged-void": (Moderation, "void", _void_unlogged, "no log has the void", 3),
    "unlogged-ban": (tournament_notices, "ban_changed", _no_notice, "no log says so", 2),
    "unlogged-bot": (tournament_notices, "became_bot", _no_notice, "a season changed", 26),
}


async def simulate_all(seeds):
    """Late rounds have more to audit, so many short runs find a bug sooner than a few long ones."""
    for seed in seeds:
        await simulate(seed, 130)


@pytest.mark.parametrize("name", BUGS)
async def test_a_planted_bug_is_caught(monkeypatch, name):
    """Each has a first seed that meets it early, which only saves time."""
    owner, method, bug, complaint, first = BUGS[name]
    monkeypatch.setattr(owner, method, bug(getattr(owner, method)))
    with pytest.raises(AssertionError, match=complaint):
        await simulate_all(seeds_from(first, 30))
