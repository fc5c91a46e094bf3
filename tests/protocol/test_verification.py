import json

import msgspec
import pytest

from samedeal_protocol import GAMES, commitment, shuffle
from samedeal_protocol.record_text import UnreadableRecord, read_record
from samedeal_protocol.replay import Playback
from samedeal_protocol.verification import FalseRecord, verify
from tests.support.lines import CHATEAU_WIN, DEAD_END, GERMAN_WIN


def row(name, rank, score, time_ms, status, moves):
    """Move n is made n seconds in."""
    timed = [[1000 * n, move] for n, move in enumerate(moves, 1)]
    figures = {"rank": rank, "score": score, "time_ms": time_ms, "status": status}
    return {"player": f"id-{name}", "name": name, "bot": False, **figures, "moves": timed}


def record(line, *players, **fields):
    cards = list(shuffle(GAMES[line.game], line.seed))
    return sealed(
        {
            **{"format": "samedeal.record/1", "race": "r1", "started_at": "2026-03-01T12:00:00Z"},
            **{"game": line.game, "deal": "shuffled", "seed": line.seed, "cards": cards},
            **{"rated": False, "undo": True, "limit_s": 900, "proof": None},
            **{"players": list(players), **fields},
        }
    )


def sealed(fields):
    return fields | {
        "commitment": commitment(GAMES[fields["game"]], fields["seed"], fields["cards"])
    }


def chateau(**fields):
    """Zoë sends her third card home with move 6, and takes it back."""
    winner = row("Ada", 1, 52, 108_000, "won", CHATEAU_WIN.moves)
    second = row("Zoë", 2, 3, 6000, "done", [*CHATEAU_WIN.moves[:6], "undo"])
    return record(CHATEAU_WIN, winner, second, row("Cy", 3, 0, 0, "timeout", []), **fields)


def check(fields):
    verify(read_record(json.dumps(fields).encode()))


def fault(fields):
    with pytest.raises(FalseRecord) as caught:
        check(fields)
    return str(caught.value)


def changed(fields, path, value):
    *parents, last = path
    place = fields
    for key in parents:
        place = place[key]
    place[last] = value
    return fields


def test_a_true_record_holds():
    check(chateau())
    check(chateau(deal="winnable", proof=CHATEAU_WIN.moves))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["cards", 0], "KS", "not a whole Chateau pack (too many: 'KS'; missing: '4C')"),
        (["cards", 0], "ZZ", "too many: 'ZZ'"),
        (["cards"], [], "and 48 more"),
        (["seed"], "castle-194", "commitment does not match"),
        (["commitment"], "0" * 64, "commitment does not match"),
        (["players", 0, "moves", 2, 1], "1-7", "Player 'Ada', move 3 ('1-7'): 2♣ cannot go on J♠"),
        (["players", 1, "moves", 0, 1], "fly", "Player 'Zoë', move 1 ('fly'): 'fly' is not a move"),
        (["undo"], False, "Player 'Zoë', move 7 ('undo'): Undo is off"),
        (["players", 0, "moves", 4, 0], 3999, "move 5 ('1-f'): its time of 3999 ms is before move"),
        (
            ["players", 0, "moves", 0, 0],
            -1,
            "move 1 ('9-7'): its time of -1 ms is before the start",
        ),
        (["limit_s"], 107, "Player 'Ada', move 108 ('8-f'): its time of 108000 ms is past"),
        (
            ["players", 1, "moves", 5, 0],
            5500,
            "'Zoë' has a time of 6000 ms, but reached 3 at move 6",
        ),
        (["players", 0, "time_ms"], 90_000, "reached 52 at move 108, at 108000 ms"),
        (["players", 2, "time_ms"], 1, "reached 0 at the start, at 0 ms"),
        (["players", 1, "score"], 2, "'Zoë' has a score of 2, but the moves give 3, at move 6"),
        (["players", 1, "rank"], 1, "'Zoë' has rank 1, but the scores and times give 2"),
        (["players", 0, "status"], "done", "after 108 moves it can only be won"),
        (["players", 1, "status"], "won", "can only be done or timeout"),
        (["players", 1, "status"], "lost", "can only be done or timeout"),
        (["players", 1, "status"], "playing", "can only be done or timeout"),
        (["players", 2, "player"], "id-Ada", "'Cy' has two rows"),
        (["players"], [], "no players"),
        (["limit_s"], 10**400, "It has an impossibly large `limit_s`"),
        (["limit_s"], 86_401, "limit of 86401 s is not from 1 to 86400 s"),
        (["players", 0, "moves", 107, 0], 10**400, "move 108: its time is impossibly large"),
        (["players", 0, "score"], -1e300, "'Ada' has an impossibly large `score`"),
        (["players", 0, "name"], "x" * 1001, "has an impossibly long `name`"),
        (["ratings"], [{"player": "a", "before": 10**400, "after": 1}], "large `before`"),
        (["players"], [row("Cy", 1, 0, 0, "done", [])] * 101, "more than the 100 players"),
        (["players", 0, "ended_ms"], 108_001, "status won that can only be at 108000 ms"),
        (["players", 1, "ended_ms"], 6999, "can only be from 7000 to 900000 ms"),
        (["players", 1, "ended_ms"], 900_001, "can only be from 7000 to 900000 ms"),
        (["players", 2, "ended_ms"], 0, "status timeout that can only be at 900000 ms"),
        (["players", 1, "rank_after_void"], 1, "the results that stand give 2"),
        (["deal"], "winnable", "has no proof"),
        (["proof"], CHATEAU_WIN.moves[:-1], "The proof does not win: it ends at 51/52"),
        (["proof"], ["9-7", "9-1"], "The proof, move 2 ('9-1')"),
        (["proof"], [*CHATEAU_WIN.moves, "undo"], "move 109 ('undo'): the game was already won"),
    ],
)
def test_one_change_is_rejected_and_named(path, value, message):
    assert message in fault(changed(chateau(), path, value))


def test_swapped_cards_are_rejected_even_under_a_fresh_commitment():
    fields = chateau(deal="winnable", proof=CHATEAU_WIN.moves)
    fields["cards"][:2] = fields["cards"][1::-1]
    assert "commitment does not match" in fault(fields)
    assert fault(sealed(fields)) == "Card 1 is 6C, but the seed's shuffle puts 4C there"


def test_only_a_winnable_german_deal_may_differ_from_its_seed():
    idle = row("Ada", 1, 8, 0, "done", [])
    steered = record(GERMAN_WIN, idle, seed="other", deal="winnable", proof=GERMAN_WIN.moves)
    check(steered)
    assert "the seed's shuffle" in fault(steered | {"deal": "shuffled"})
    assert "commitment does not match" in fault(steered | {"seed": "another"})


@pytest.mark.parametrize(("undo", "endings"), [(True, ["lost", "timeout"]), (False, ["lost"])])
def test_a_game_with_no_move_left_ends_as_the_undo_option_allows(undo, endings):
    def ended(status):
        return record(DEAD_END, row("Ada", 1, 9, 5000, status, DEAD_END.moves), undo=undo)

    for status in endings:
        check(ended(status))
    assert fault(ended("done")).endswith(f"can only be {' or '.join(endings)}")


def test_exact_ties_share_a_rank():
    def ranks(*ranks):
        moves = CHATEAU_WIN.moves[:4]
        tied = [row(name, ranks[n], 1, 4000, "done", moves) for n, name in enumerate("AB")]
        return record(CHATEAU_WIN, *tied, row("C", ranks[2], 0, 0, "done", []))

    check(ranks(1, 1, 3))
    assert "'B' has rank 2" in fault(ranks(1, 2, 3))
    assert "'C' has rank 2" in fault(ranks(1, 1, 2))


def test_blank_names_ghosts_and_unknown_fields_are_accepted():
    fields = chateau(grade="hard")
    for player in fields["players"]:
        player |= {"name": "", "ghost": True}
    check(fields)
    assert "Player 'id-Cy' has rank 9" in fault(changed(fields, ["players", 2, "rank"], 9))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("indent", [None, 4, "\t"])
def test_a_record_reads_the_same_however_it_was_saved(encoding, indent):
    text = json.dumps(chateau(limit_s=900.0), indent=indent, ensure_ascii=False, sort_keys=True)
    saved = read_record(f"{text}\n".replace("\n", "\r\n").encode(encoding))
    assert saved == read_record(msgspec.json.encode(chateau()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_off_anywhere_says_so(encoding):
    whole = json.dumps(chateau(), ensure_ascii=False).encode(encoding)
    for length in range(4, len(whole)):
        with pytest.raises(UnreadableRecord, match="cut off"):
            read_record(whole[:length])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "It is empty"),
        (b"\xef\xbb\xbf\r\n", "It is empty"),
        (b"\x89PNG\r\n\x1a\n", "not a samedeal record: it is not text"),
        (b"<html></html>", "not a samedeal record"),
        (b"[1, 2]", "not a samedeal record"),
        (b'{"a":' * 100_000, "not a samedeal record"),
        (b'{"name": "left-pad"}', "names no `format`"),
        (b'{"format": "pgn"}', "its format is 'pgn'"),
        (b'{"format": "samedeal.record/2"}', "is newer: upgrade"),
        (b'{"code": "forbidden", "message": "Still running"}', "an error: 'Still running'"),
        (b'{\n"format": "samedeal.record/1",\n}', "damaged on line 3"),
        (b'{"format": "samedeal.record/1"}', "missing required field `race`"),
        (json.dumps(chateau(limit_s=1.5)).encode(), "`limit_s`: expected `int`"),
        (json.dumps(chateau() | {"game": "spider"}).encode(), "does not know the game 'spider'"),
        (json.dumps(chateau(), ensure_ascii=False).encode("cp1252"), "save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_record_gets_a_message_that_names_the_cause(content, message):
    with pytest.raises(UnreadableRecord) as caught:
        read_record(content)
    assert message in str(caught.value)


def test_the_longest_race_can_be_read_but_nothing_much_longer():
    fields = chateau()
    fields["players"] = [row("Ada", 1, 0, 0, "done", []) | {"moves": "?"}] * 100
    text = json.dumps(fields).encode()

    def with_moves(count):
        return text.replace(b'"?"', b"[%s]" % b",".join([b'[1,"u"]'] * count))

    # It passes the count, and is spoilt only to spare the time of building a million moves.
    with pytest.raises(UnreadableRecord, match="damaged"):
        read_record(b"{?" + with_moves(10_000))
    with pytest.raises(UnreadableRecord, match="too large for a record"):
        read_record(with_moves(11_000))


def test_a_replay_ends_each_seat_when_it_ended():
    fields = changed(chateau(), ["players", 1, "ended_ms"], 60_000)
    playback = Playback(read_record(json.dumps(fields).encode()))

    def statuses(ms):
        playback.seek(ms)
        return [playback.status(player) for player in range(3)]

    assert statuses(59_999) == ["playing"] * 3
    assert statuses(108_000) == ["won", "done", "playing"]
    playback.step(1)
    assert (playback.ms, playback.status(2)) == (900_000, "timeout")
