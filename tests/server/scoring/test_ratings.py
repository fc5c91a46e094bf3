import pytest

from samedeal_server.scoring.ratings import Skill, rate


def test_a_tie_brings_two_ratings_closer_and_leaves_equal_ones_alone():
    strong, weak = rate([Skill(30, 4), Skill(20, 4)], [1, 1])
    assert 20 < weak.mu < strong.mu < 30
    assert [each.mu for each in rate([Skill(), Skill()], [1, 1])] == pytest.approx([25, 25])
