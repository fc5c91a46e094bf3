"""Requests of the right shape, with values that no client would send."""

import gc
from random import Random
from typing import get_args

import pytest
from msgspec.structs import fields

from samedeal_protocol.messages.unions import Request
from tests.support.wires import begin_race

TEXTS = [
    "",
    " ",
    "\0",
    "a\0b",
    "\x1b[2J",
    "%",
    "'",
    "\u202e",
    "𝕏" * 60,
    "٣",
    "9" * 200,
    "house-easy",
]
DAYS = ["0001-01-01", "9999-12-31", "2026-W53-1", "2026-02-30", "1969-12-31"]
NUMBERS = [0, 1, -1, 2**31, 2**63, 2**64 - 1]
# These end the player's stay, and the rest would then test nothing.
_LEFT_OUT = ("leave", "delete_account", "revoke")


@pytest.mark.slow
@pytest.mark.across_nodes
async def test_each_gets_one_reply_and_none_fails_the_server(still_server, caplog):
    gc.collect()  # An earlier test's abandoned future logs an error when it is freed.
    caplog.clear()
    chance, answers = Random(0), set()
    for number in range(8):
        ada = await still_server.wire(f"Ada {number}", codec=("json", "msgpack")[number % 2])
        room, race = await begin_race(ada, game="chateau")
        sound = {"room": room, "race": race, "game": "chateau", "move": "1-f", "seq": 1}
        for kind in get_args(Request) * 3:
            if (name := kind.__struct_config__.tag) in _LEFT_OUT:
                continue
            request = {f.name: sound[f.name] for f in fields(kind) if f.name in sound}
            for field in chance.sample(fields(kind), min(1, len(fields(kind)))):
                odd = (
                    NUMBERS if "int" in str(field.type) else DAYS if field.name == "day" else TEXTS
                )
                request[field.name] = chance.choice(odd)
            reply = await ada.ask(name, **request)
            assert reply.get("code") != "unavailable", (name, request)
            assert reply.get("message", "").isprintable()
            answers.add(reply.get("code"))
    assert {None, "bad_request", "not_found"} <= answers
    assert [line.message for line in caplog.records if line.levelname == "ERROR"] == []
