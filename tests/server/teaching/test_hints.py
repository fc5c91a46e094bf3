import pytest

from samedeal_protocol import GAMES, card_label, shuffle
from samedeal_protocol.lessons import lessons
from samedeal_server.solvers import analyse, solve
from samedeal_server.teaching import chateau_hints
from samedeal_server.teaching.hints import hint
from samedeal_server.teaching.history import plan_starts
from samedeal_server.teaching.reasons import advice
from tests.benchmarks.teaching import easy_game, follow_hints, position_after, random_opening
from tests.support.boards import board

pytestmark = pytest.mark.slow
CHATEAU = GAMES["chateau"]


def lost_chateau():
    """A winnable deal, moves that lose it, and the analysis that says so."""
    for seed in range(100):
        cards = shuffle(CHATEAU, str(seed))
        moves = random_opening(CHATEAU, cards, seed)
        found = analyse(CHATEAU, cards, moves)
        if found.finding == "mistake" and found.move_number < len(moves):
            return cards, moves, found
    raise AssertionError("No opening lost its game")


def test_in_a_lost_game_hints_undo_as_far_as_the_mistake_and_then_win_without_going_round():
    cards, moves, found = lost_chateau()
    back = len(moves) - found.move_number + 1
    before = position_after(CHATEAU, cards, moves[: found.move_number - 1]).board
    slip = card_label(before.piles[int(found.move.split("-")[0]) - 1][-1])
    reason = hint("chateau", cards, moves, None).reason
    assert reason.startswith(f"Undo {back} moves: ")
    assert slip in reason

    end, made = follow_hints(CHATEAU, cards, moves, [])
    assert end.won
    assert made[len(moves) :].count("undo") == back
    later = range(len(moves) + back, len(made))
    seen = [str(position_after(CHATEAU, cards, made[:n]).board.piles) for n in later]
    assert len(seen) == len(set(seen))
    assert hint("chateau", cards, made, None).move is None


def test_hints_follow_the_known_win_with_no_search(monkeypatch):
    cards = shuffle(CHATEAU, "hello")
    proof = solve(CHATEAU, cards).moves
    monkeypatch.setattr(chateau_hints.chateau, "search", None)
    given = [hint("chateau", cards, [proof[0], "undo", *proof[:n]], proof) for n in range(20)]
    assert tuple(each.move for each in given) == proof[:20]


def test_a_deal_that_cannot_be_won_has_no_hint():
    cards = sorted(CHATEAU.pack, key=lambda card: "A2468TQ3579JK".index(card[0]))
    assert solve(CHATEAU, cards).verdict == "lost"
    given = hint("chateau", cards, [], None)
    assert given.move is None
    assert "No moves can win this deal" in given.reason


@pytest.mark.parametrize("name", ["german", "german-down-redeal"])
def test_german_hints_end_and_do_not_depend_on_undrawn_cards(name):
    game = GAMES[name]
    cards = shuffle(game, "hello")
    end, moves = follow_hints(game, cards, easy_game(game, cards, 0)[:60], [])
    assert (end.stock, end.redeals) == (0, 0)
    for made in range(0, 100, 7):
        shown = game.dealt + moves[:made].count("draw")
        other = [*cards[:shown], *reversed(cards[shown:])]
        assert other != list(cards)
        assert hint(name, other, moves[:made], ["draw"]) == hint(name, cards, moves[:made], None)


def test_a_german_hint_takes_back_a_move_that_cost_a_space():
    game = GAMES["german"]
    shown = ["2D", "5S", "9H", "KC", "6H", "9S", "KD", "2H", "JC", "7D"]
    rest = list(game.pack)
    for card in shown:
        rest.remove(card)
    cards, moves = [*shown, *rest], ["draw", "draw", "w-5"]
    given = hint("german", cards, moves, None)
    assert given.move == "undo"
    assert given.reason.startswith("Undo moving the 7♦ onto the 6♥")
    assert hint("german", cards, [*moves, "undo"], None).move == "5-2"


def test_a_hint_needs_few_searches_and_keeps_each_plan_longer_than_the_last():
    assert plan_starts(10, 10) == [10]
    assert plan_starts(10, 23) == [10, 18, 22, 23]
    assert max(len(plan_starts(0, now)) for now in range(10_001)) == 9


@pytest.mark.parametrize(
    ("lesson", "made", "reason"),
    [
        ("german-moves", 0, "Play the 5♥ from the waste onto the 4♣ before a draw covers it."),
        (
            "german-wrap",
            1,
            "Play the A♥ from the waste onto the K♣, wrapping King to Ace, "
            "to dig out the 2♠, which can be placed too.",
        ),
        ("german-make-space", 0, "Move the 6♥ onto the 5♠ to make a space for the J♦."),
        (
            "german-spend-space",
            0,
            "Move the 7♦ into the space at pile 5 to work towards a space at pile 3.",
        ),
        ("chateau-dig", 0, "Move the 6♣ onto the 7♥ to dig out the A♠ for its foundation."),
        ("chateau-moves", 0, "Send the A♥ to its foundation, which uncovers the K♣."),
        ("chateau-dig", 2, "Send the A♠ to its foundation, which uncovers the 9♣."),
    ],
)
def test_a_reason_names_the_card_and_what_the_plan_does_with_it(lesson, made, reason):
    lesson = next(each for each in lessons() if each.id == lesson)
    now = lesson.start()
    for move in lesson.solution[:made]:
        lesson.play(now, move)
    assert advice(now, lesson.solution[made:]) == reason


@pytest.mark.parametrize(
    ("piles", "words"),
    [
        ("2C|2D|2H|2S|4C|4D|4H|4S", "fits nowhere, and no other card can move"),
        ("2C|2D|2H|2S|4C|4D|4H|5S", "fits nowhere, and no move between the piles"),
        ("2C|2D|2H|2S|4C|4D|4H", "keep the space"),
        ("2C|2D|2H|2S|4C|4D|4H|8S", "the 9♥ fits, but"),
    ],
)
def test_the_reason_to_draw_is_true_of_the_board(piles, words):
    assert words in advice(board("german", piles, waste="9H", stock=5), ["draw"])


def test_a_reason_tells_twins_apart():
    twins = board("chateau-double", "KC 8D 7S|8D", foundations="AC AC 7D AD AH AH AS AS")
    reason = "Move the 7♠ onto the 8♦ to dig out the other 8♦ for its foundation."
    assert advice(twins, ["1-2", "1-f"]) == reason
