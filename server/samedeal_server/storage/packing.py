"""Typed values to the bytes in a database column, and back."""

import zlib

import msgspec

from samedeal_protocol.records import Record
from samedeal_server.room.journal import Entry, RoomState

pack_entry = msgspec.msgpack.Encoder().encode
unpack_entry = msgspec.msgpack.Decoder[Entry](Entry).decode
unpack_room = msgspec.msgpack.Decoder(RoomState).decode


def pack_record(record: Record) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record))


def unpack_record(packed: bytes) -> Record:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=Record)
