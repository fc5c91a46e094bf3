"""A seat's clock stands still while its player waits for a drawn card."""

import json

import pytest

from samedeal_protocol import read_record, verify
from samedeal_server.room.step import Presence
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN
from tests.support.parties import GERMAN, column, only


def measured(room, player, round_trip_ms, node=0):
    room.tell(Presence(player.id, online=True, node=node, round_trip_ms=round_trip_ms))


def row_of(room, race, *players):
    """Ends the race, checks its record, and returns the first player's row."""
    for player in players:
        player.ok("done", race=race)
    record = room.record(race)
    verify(read_record(json.dumps(record).encode()))
    return next(row for row in record["players"] if row["player"] == players[0].id)


@pytest.mark.parametrize(
    ("held_ms", "round_trip_ms", "after_reply_ms", "credit_ms"),
    [
        (20, 200, 700, 220),
        (20, 200, 200, 220),
        (20, 200, 199, 0),
        (20, 0, 500, 20),
        (150, 200, 700, 300),
        (150, 200, 180, 0),
    ],
    ids=["usual", "at-once", "did-not-wait", "next-door", "capped", "past-the-cap-but-early"],
)
def test_a_draw_earns_the_hold_and_the_round_trip(
    room, held_ms, round_trip_ms, after_reply_ms, credit_ms
):
    (ada,) = room.players(1)
    race = room.begin_race(ada, **GERMAN)
    measured(room, ada, round_trip_ms)
    room.commit_s = held_ms / 1000
    room.clock.advance(1)
    ada.play(race, ["4-1", "draw"])
    room.clock.advance(after_reply_ms / 1000)

    ada.play(race, ["w-2"], 3)

    row, stamp = row_of(room, race, ada), 1000 + held_ms + after_reply_ms - credit_ms
    assert row["moves"] == [[1000, "4-1"], [1000, "draw"], [stamp, "w-2"]]
    assert (row["time_ms"], row["ended_ms"], row["credit_ms"]) == (stamp, stamp, credit_ms)
    assert ada.event("result")["standings"][0].get("credit_ms", 0) == credit_ms


def test_the_same_play_takes_the_same_time_at_any_distance_and_across_a_restart(room):
    near, far = room.players(2)
    race = room.begin_race(near, far, **GERMAN)
    # Both think for a second before each move. One who drew must first wait for the card.
    turns, due_ms = [], {"near": 0, "far": 0}
    for seq, move in enumerate(GERMAN_WIN.moves, 1):
        for who, round_trip_ms in (("near", 20), ("far", 250)):
            due_ms[who] += 1000
            turns.append((due_ms[who], who, seq, move, round_trip_ms))
            due_ms[who] += round_trip_ms * (move == "draw")
    now_ms, players = 0, {"near": near, "far": far}
    for at_ms, who, seq, move, round_trip_ms in sorted(turns):
        room.clock.advance((at_ms - now_ms) / 1000)
        now_ms = at_ms
        measured(room, players[who], round_trip_ms)
        players[who].play(race, [move], seq)
        if (who, seq) == ("far", len(GERMAN_WIN.moves) - 1):
            players = dict(zip(players, room.restart(*players.values()), strict=True))

    rows = room.record(race)["players"]
    assert column(rows, "rank", "time_ms") == [(1, 1000 * len(GERMAN_WIN.moves))] * 2
    assert column(rows, "credit_ms") == [96 * 20, 96 * 250]


@pytest.mark.parametrize(("other_ms", "credit_ms"), [(30, 30), (None, 0)])
def test_the_fastest_connection_counts_and_one_that_is_not_measured_is_the_fastest(
    room, other_ms, credit_ms
):
    (ada,) = room.players(1)
    race = room.begin_race(ada, **GERMAN)
    measured(room, ada, 250)
    measured(room, ada, other_ms, node=7)
    ada.play(race, ["draw"])
    room.clock.advance(1)
    ada.play(race, ["4-1"], 2)
    assert row_of(room, race, ada)["credit_ms"] == credit_ms


def test_a_draw_earns_once_whatever_is_resent_or_refused(room):
    (ada,) = room.players(1)
    race = room.begin_race(ada, **GERMAN)
    measured(room, ada, 100)
    ada.play(race, ["draw"])
    for _ in range(2):
        room.clock.advance(1)
        ada.play(race, ["draw"])
        assert ada.code_of("move", race=race, seq=2, move="1-1") == "illegal_move"
    for seq, move in ((2, "4-1"), (2, "4-1"), (3, "undo")):
        room.clock.advance(1)
        ada.play(race, [move], seq)
    assert row_of(room, race, ada)["credit_ms"] == 100


def test_a_game_without_draws_earns_nothing(room):
    (ada,) = room.players(1)
    race = room.begin_race(ada, game=CHATEAU_WIN.game, seed=CHATEAU_WIN.seed)
    measured(room, ada, 250)
    for seq, move in enumerate(CHATEAU_WIN.moves[:5], 1):
        room.clock.advance(1)
        ada.play(race, [move], seq)
    assert column([row_of(room, race, ada)], "time_ms", "credit_ms") == [(5000, 0)]


def test_the_limit_is_on_the_rooms_clock_and_a_player_is_told_their_own(room):
    ada, bob = room.players(2)
    race = room.begin_race(ada, bob, limit_s=10, **GERMAN)
    measured(room, ada, 200)
    for seq in range(1, 5):
        ada.play(race, ["draw"], seq)
        room.clock.advance(1)

    told = column(only(ada.log, "clock"), "credit_ms", "lag_ms")
    assert told == [(0, 200), (200, 200), (400, 200), (600, 200)]
    assert only(bob.log, "clock") == []
    (ada,) = room.restart(ada)
    assert ada.event("board")["credit_ms"] == 600
    room.clock.advance(6)
    assert ada.event("result")["standings"][0]["status"] == "timeout"


@pytest.mark.parametrize("real_s", [0, 2, 2.9], ids=["hurried", "on-time", "late"])
def test_a_house_bot_is_stamped_by_its_thinking_and_ends_at_the_limit(room, real_s):
    (ada,) = room.players(1)
    race = room.begin_race(ada, seats=2, bots=["easy"], limit_s=9, **GERMAN)
    for seq, move in enumerate(GERMAN_WIN.moves[:3], 1):
        room.clock.advance(real_s)
        assert room.move_bot(race, seq, move, 2000)["type"] == "ok"
    (ada,) = room.restart(ada)

    assert room.move_bot(race, 4, GERMAN_WIN.moves[3], 3001)["code"] == "not_playing"

    (ada,) = room.restart(ada)
    row_of(room, race, ada)
    bot = room.record(race)["players"][0]
    assert [ms for ms, _ in bot["moves"]] == [2000, 4000, 6000]
    assert (bot["status"], bot["time_ms"], bot["credit_ms"]) == ("timeout", 6000, 0)
