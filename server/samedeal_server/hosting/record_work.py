"""What is made from a record's moves. The functions are pure, so a worker can run them."""

from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.racing import Ghost, RaceRequest
from samedeal_protocol.moves import Move
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.replay import curve_of
from samedeal_server.base.now import Now
from samedeal_server.room.policy import Policy
from samedeal_server.room.racing import reading_back
from samedeal_server.room.step import Step

Encoding: TypeAlias = Literal["json", "msgpack"]

_MOST_GHOSTS = 8


def encoded(record: Record, encoding: Encoding) -> bytes:
    return msgspec.json.encode(record) if encoding == "json" else msgspec.msgpack.encode(record)


def ghost_seats(record: Record) -> list[RecordedSeat]:
    return [row for row in record.players if not (row.voided or row.unplayed)][:_MOST_GHOSTS]


def ghosts(record: Record) -> list[Ghost]:
    return [
        Ghost(
            player=row.player,
            name=row.name,
            bot=row.bot,
            status=row.status,
            curve=curve_of(record, row),
            ended_ms=record.end_of(row),
        )
        for row in ghost_seats(record)
    ]


def moves_of(record: Record, player: str) -> list[Move]:
    return [move for row in record.players if row.player == player for _, move in row.moves]


def reply_to(record: Record, player: str, request: RaceRequest) -> Struct:
    """What the race would have answered as it ended. Raises Refused."""
    own = [row for row in record.players if row.player == player]
    race, step = reading_back.from_record(replace(record, players=own), Policy()), Step()
    for row in own:
        reading_back.restore(race, row, row.moves)
    race.answer(player, request, Now(0, 0), step)
    assert isinstance(step.reply, Struct)
    return step.reply


def seat_of(record: Record, typed: str | None, caller: str | None) -> RecordedSeat:
    """The seat of the player who is named or, with none, the caller's. Raises Refused."""
    if typed is None and len(record.players) == 1:
        return record.players[0]
    wanted = caller if typed is None else typed.strip().casefold()
    for row in record.players:
        if wanted and wanted in (row.player, row.name.casefold()):
            return row
    if typed is not None:
        raise Refused("not_found", f"{quoted(typed)} did not play in that race")
    raise Refused("bad_request", "You did not play in that race: name a `player`")
