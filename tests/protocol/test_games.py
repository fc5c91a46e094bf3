import pytest

from samedeal_protocol import Refused, find_game


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("German", "german"),
        ("Château", "chateau"),
        ("CHA\u0302TEAU", "chateau"),
        (" german_down ", "german-down"),
        ("double chateau", "chateau-double"),
        ("double", "chateau-double"),
        ("German Redeal Down", "german-down-redeal"),
    ],
)
def test_games_are_found_as_people_type_them(typed, name):
    assert find_game(typed).name == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("chat", "'chat' could be chateau or chateau-double"),
        ("klondike", "There is no game 'klondike': choose german, german-redeal, "),
        ("", "There is no game ''"),
    ],
)
def test_an_unclear_game_gets_the_choices(typed, message):
    with pytest.raises(Refused, match=message):
        find_game(typed)
