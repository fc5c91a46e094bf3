import asyncio

import pytest
from msgspec.structs import replace

from samedeal_server.contest.tournaments.views import Views
from samedeal_server.delivery.spectators import Spectators
from samedeal_server.hosting.committer import Committer
from samedeal_server.room.contents import Contents
from samedeal_server.room.gate import Gate
from samedeal_server.room.race import Race
from samedeal_server.storage.receipt import Receipt
from samedeal_server.tournament.chat import Hearer
from tests.faults.simulation import simulate


@pytest.mark.parametrize("seed", [0, 2])
async def test_every_promise_holds_through_errors_and_crashes(seed):
    happened = await simulate(seed, 300)
    assert {"crashes", "failed commits", "moves", "resends", "results", "views"} <= set(happened)
    assert "lines" in happened
    assert seed == 0 or {"tournament results", "tournament deals shown"} <= set(happened)


async def test_a_seed_repeats_its_run():
    assert await simulate(8, 60) == await simulate(8, 60)


def _acknowledge_first(submit):
    def early(self, room, writes, then, *details):
        submit(self, room, writes, lambda stored: None)
        then(Receipt(), *details)

    return early


def _show_the_public(post):
    return lambda self, send: post(self, replace(send, casters=()))


def _unjournalled_stop(_):
    return lambda self, player, now, step, **_: self.seats[player].stop() or True


@pytest.mark.parametrize(
    ("owner", "method", "bug", "complaint", "seed"),
    [
        (Committer, "submit", _acknowledge_first, "stored|not on disk|rooms differ", 0),
        (Race, "stop", _unjournalled_stop, "another state|rival's board", 4),
        (Gate, "_cards_seen_by_all", lambda _: lambda self: 104, "too early", 4),
        (Views, "why_sealed", lambda _: lambda *_: asyncio.sleep(0), "sealed card", 2),
        (Contents, "in_play", lambda _: frozenset(), "text reached", 0),
        (Hearer, "may_read", lambda _: lambda *_: True, "text reached|spoilt", 2),
        (Spectators, "post", _show_the_public, "too early|rival's board", 0),
    ],
    ids=[
        "early-reply",
        "unjournalled-stop",
        "open-gate",
        "open-seal",
        "loud-room",
        "loud-tournament",
        "public-desk",
    ],
)
async def test_a_planted_bug_is_caught(monkeypatch, owner, method, bug, complaint, seed):
    """Each has a seed that meets it early, which only saves time."""
    monkeypatch.setattr(owner, method, bug(getattr(owner, method)))
    with pytest.raises(AssertionError, match=complaint):
        await simulate(seed, 1000)
