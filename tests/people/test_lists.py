from typing import get_args

from samedeal_protocol.messages.unions import Request
from tests.people import test_competitions, test_rooms
from tests.people.lists import CHANGES, PLACES, REQUESTS


def test_every_place_has_a_cell_for_every_change():
    table = test_rooms.TABLE | test_competitions.TABLE
    assert {place: set(cells) for place, cells in table.items()} == {
        place: set(CHANGES) for place in PLACES
    }


def test_every_request_that_names_a_player_is_one_of_the_changes_or_is_known_to_be_none():
    naming = [kind for kind in get_args(Request) if "player" in kind.__struct_fields__]
    assert {kind.__struct_config__.tag for kind in naming} == set(REQUESTS)
    assert set(REQUESTS.values()) <= {*CHANGES, None}
