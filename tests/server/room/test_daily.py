"""The room of one ranked attempt at a daily deal."""

import json

import pytest

from samedeal_protocol import GAMES, shuffle
from tests.support.lines import CHATEAU_WIN
from tests.support.parties import column, moves_to_reach, only
from tests.support.rooms import DAY


def test_an_attempt_begins_at_once_in_a_private_room(room):
    ada = room.connect("Ada")
    race = room.open_daily(ada)

    ada.event("board", race=race, seq=0)
    keys = ("phase", "daily", "private", "known_deal", "time_left_ms")
    assert column([room.look()], *keys) == [("racing", DAY, True, False, 1_800_000)]


def test_nobody_joins_an_attempt_and_it_has_no_rematch(room):
    ada, bob = room.players(2)
    race = room.open_daily(ada)
    assert bob.code_of("join") == ada.code_of("add_bot") == "room_full"

    ada.ok("done", race=race)

    assert ada.code_of("ready") == ada.code_of("start") == "already_played"
    assert bob.code_of("join") == "room_full"
    assert room.look()["phase"] == "finished"


def test_a_spectator_sees_scores_and_no_card_even_after_the_end(room):
    ada, bob = room.players(2)
    race = room.open_daily(ada)
    bob.ok("watch")
    ada.play(race, moves_to_reach(CHATEAU_WIN, 10))
    seen = room.snapshot()
    ada.ok("done", race=race)
    seen += bob.log + room.snapshot()
    room.restart()
    seen += room.snapshot()

    assert set(column(seen, "type")) == {"ok", "room", "progress", "result"}
    cards = shuffle(GAMES["chateau"], CHATEAU_WIN.seed)
    assert [card for card in cards if f'"{card}"' in json.dumps(seen)] == []
    for result in (*only(seen, "result"), ada.event("result")):
        assert not {"seed", "cards"} & set(result)


def test_leaving_records_the_attempt_for_its_day_and_closes_the_room(room):
    ada = room.connect("Ada")
    race = room.open_daily(ada)
    room.clock.advance(50)
    ada.play(race, moves_to_reach(CHATEAU_WIN, 5))

    ada.ok("leave")

    record = room.record(race)
    assert (record["daily"], record["rated"], room.is_stored) == (DAY, False, False)
    assert column(record["players"], "score", "time_ms", "status") == [(5, 50_000, "done")]


@pytest.mark.parametrize(("outage_s", "left_s"), [(30, 1670), (30.001, 1700), (172_800, 1700)])
def test_an_outage_of_over_thirty_seconds_is_given_back(room, outage_s, left_s):
    room.open_daily(room.connect("Ada"))
    room.clock.advance(100)

    room.restart(outage_s=outage_s)
    room.restart()

    assert room.look()["time_left_ms"] == left_s * 1000


def test_a_long_think_is_not_taken_for_an_outage(room):
    room.open_daily(room.connect("Ada"))
    room.clock.advance(600)
    room.restart()
    assert room.look()["time_left_ms"] == 1_200_000
