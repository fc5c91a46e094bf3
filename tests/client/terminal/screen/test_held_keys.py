"""A held key, told from real presses by the times alone."""

import pytest

from samedeal_client.terminal.screen.held_keys import REPEAT_S, HeldKeys


def obeyed(presses):
    keys, result, before = HeldKeys(), [], 0
    for key, at in presses:
        if at - before > REPEAT_S:
            result += keys.release()
        result += keys.take(key, at)
        before = at
    return "".join(result + keys.release())


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.66])
@pytest.mark.parametrize("pace", [0.03, 0.09])
def test_a_held_key_counts_once_and_works_again_when_it_is_let_go(delay, pace):
    hold = [("d", 0), *(("d", delay + n * pace) for n in range(31))]
    assert obeyed(hold) == "d"
    assert obeyed([*hold, ("d", hold[-1][1] + 0.3)]) == "dd"


@pytest.mark.parametrize("gap", [0, 0.001, 0.13, 0.4, 1])
def test_real_presses_all_count_in_their_order(gap):
    typed = "dddw22ddd"
    assert obeyed((key, n * gap) for n, key in enumerate(typed)) == typed


def test_a_quick_double_tap_counts_twice():
    assert obeyed([("x", 0), ("x", 0.08)]) == "xx"
