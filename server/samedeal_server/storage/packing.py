"""Typed values to the bytes in a database column, and back."""

import zlib
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from samedeal_protocol.deals import Deal
from samedeal_protocol.messages.racing import Ghost
from samedeal_protocol.records import Record
from samedeal_server.club_rules.schedule import Plan
from samedeal_server.room.journal import Curve, Entry, Line, Play, RoomState
from samedeal_server.tournament_rules.state import State

# The usual compression takes ten times as long as the quickest, and the players wait for it.
_QUICKLY_FROM_BYTES = 64 * 1024

pack = msgspec.msgpack.Encoder().encode
unpack_entry = msgspec.msgpack.Decoder[Entry](Entry).decode
unpack_room = msgspec.msgpack.Decoder(RoomState).decode
unpack_header = msgspec.msgpack.Decoder(Record).decode
unpack_tournament = msgspec.msgpack.Decoder(State).decode
unpack_plan = msgspec.msgpack.Decoder(Plan).decode
unpack_curve = msgspec.msgpack.Decoder(Curve).decode
unpack_ghosts = msgspec.msgpack.Decoder(list[Ghost]).decode
unpack_line = msgspec.msgpack.Decoder(Line).decode
unpack_deal = msgspec.msgpack.Decoder(Deal).decode


def pack_record(header: Record, plays: Mapping[str, Play]) -> bytes:
    """Without names, so that a rename or a deletion has only one row to change.

    Each seat's moves are packed apart, which lets other threads run in between.
    """
    players = [
        replace(row, name="", moves=msgspec.Raw(pack(list(zip(*plays[row.player], strict=True)))))
        for row in header.players
    ]
    packed = pack(replace(header, players=players))
    long = len(packed) >= _QUICKLY_FROM_BYTES
    return zlib.compress(packed, zlib.Z_BEST_SPEED if long else zlib.Z_DEFAULT_COMPRESSION)


def unpack_record(packed: bytes) -> Record:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=Record)


def named(record: Record, names: Mapping[str, str]) -> Record:
    return replace(
        record, players=[replace(p, name=names.get(p.player, "")) for p in record.players]
    )
