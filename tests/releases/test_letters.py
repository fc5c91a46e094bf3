"""Nodes of two releases talk during a rolling upgrade, and know these fields only by position."""

import pytest

from samedeal_server.cluster import letters

FIELDS = {
    "Envelope": "sender inbox receiver number letters",
    "Order": "room command ticket",
    "Ask": "player request node alone",
    "CatchUp": "player watching",
    "Presence": "player online node",
    "Audience": "watching node",
    "Delivery": "room sends ticket reply watch for_asker",
    "Send": "event players watchers barred about echo slack_ms",
    "Moved": "room",
    "Seated": "room player",
    "Uninterested": "room",
    "Census": "ticket rooms",
}


@pytest.mark.parametrize("name", FIELDS)
def test_a_letter_only_gains_fields_at_its_end_with_defaults(name):
    shape, released = getattr(letters, name), tuple(FIELDS[name].split())
    assert shape.__struct_fields__[: len(released)] == released
    assert len(shape.__struct_fields__) - len(shape.__struct_defaults__) <= len(released)
