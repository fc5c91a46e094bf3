"""Each lesson is searched in full, with nothing but the rules."""

import re
from itertools import count, pairwise

import pytest

from samedeal_protocol import GAMES, card_label
from samedeal_protocol.cards import RANK_OF
from samedeal_protocol.lessons import judge, lessons

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)


def name_of(board):
    return (*sorted(map(tuple, board.piles)), tuple(board.waste), board.stock)


def explore(lesson):
    """Every position short of the goal and just at it, and the positions that each leads to."""
    boards, leads_to, waiting = {}, {}, [lesson.start()]
    while waiting:
        board = waiting.pop()
        if (name := name_of(board)) not in boards:
            boards[name], leads_to[name] = board, set()
            for move in board.legal() if board.progress < lesson.target else ():
                after = board.copy()
                lesson.play(after, move)
                leads_to[name].add(name_of(after))
                waiting.append(after)
    return boards, leads_to


def moves_to_goal(lesson, boards, leads_to):
    """For each position that can reach the goal, the fewest moves that do."""
    needed = {}
    ring = {name for name, board in boards.items() if board.progress >= lesson.target}
    for distance in count():
        if not ring:
            break
        needed |= dict.fromkeys(ring, distance)
        ring = {name for name, after in leads_to.items() if after & ring} - needed.keys()
    return needed


@every_lesson
def test_par_is_the_fewest_moves_and_a_try_fails_exactly_when_the_goal_is_out_of_reach(lesson):
    boards, leads_to = explore(lesson)
    needed = moves_to_goal(lesson, boards, leads_to)
    assert needed[name_of(lesson.start())] == lesson.par

    verdicts = {name: judge(lesson, board, []) for name, board in boards.items()}
    assert [name for name in needed if verdicts[name].status == "failed"] == []
    first_lost = {after for name in needed for after in leads_to[name]} - needed.keys()
    assert [name for name in first_lost if verdicts[name].status != "failed"] == []
    told = {verdicts[name].text for name in first_lost}
    assert told == {failure.reason for failure in lesson.failures}


@every_lesson
def test_the_solution_wins_at_par_on_a_sound_board_whose_cards_the_texts_name(lesson):
    game, board = GAMES[lesson.game], lesson.start()
    cards = [card for pile in (*board.piles, board.waste, lesson.draws) for card in pile]
    assert len(cards) == len(set(cards))
    assert (len(board.piles), len(board.foundations)) == (game.piles, len(game.foundations))
    assert board.stock == len(lesson.draws)
    if game.stock:
        assert all(game.wants[a] == RANK_OF[b] for pile in board.piles for a, b in pairwise(pile))
    texts = [lesson.text, lesson.goal, lesson.tip, *(each.reason for each in lesson.failures)]
    assert set(re.findall(r"\w+[♣♦♥♠]", " ".join(texts))) <= set(map(card_label, cards))

    statuses = []
    for made, move in enumerate(lesson.solution, 1):
        lesson.play(board, move)
        statuses.append(judge(lesson, board, lesson.solution[:made]).status)
    assert statuses == ["playing"] * (lesson.par - 1) + ["won"]


def test_a_slow_try_gets_the_tip_and_may_go_on_and_an_undone_move_is_free():
    lesson = next(each for each in lessons() if each.id == "german-make-space")
    board, moves, verdicts = lesson.start(), [], []
    for move in ("4-1", "undo", "4-1", "6-4", "w-6"):
        lesson.play(board, move)
        moves.append(move)
        verdicts.append(judge(lesson, board, moves))
    assert [each.status for each in verdicts] == ["playing"] * 3 + ["over_par", "won"]
    assert verdicts[3].text == f"It can be done in 2 moves. {lesson.tip}"
    assert verdicts[4].text.startswith("Done in 3 moves, and par is 2.")
    assert lesson.start() != board
