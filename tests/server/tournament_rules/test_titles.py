import pytest

from samedeal_server.tournament_rules.titles import renamed


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("May's challenge", "A\\1's challenge"),
        ("Come to May’s night", "Come to A\\1’s night"),
        ("The May cup", "The May cup"),
        ("DisMay's cup", "DisMay's cup"),
        ("May's " + "x" * 54, "A\\1's " + "x" * 54),
    ],
)
def test_only_the_possessive_of_the_whole_name_is_replaced(title, expected):
    assert renamed(title, "May", "A\\1") == expected


def test_a_title_stays_within_its_length():
    assert len(renamed("Al's " + "x" * 55, "Al", "Deleted player")) == 60
