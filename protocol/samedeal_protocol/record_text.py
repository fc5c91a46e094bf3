"""A record from its JSON, however an editor or a shell saved it."""

import json
import re

import msgspec

from samedeal_protocol.errors import SamedealError, quoted
from samedeal_protocol.games import GAMES
from samedeal_protocol.records import RECORD_FORMAT, Record
from samedeal_protocol.validation import explain

_FOREIGN = "It is not a samedeal record"
# The longest race has 100 players with 10,000 moves each. The rest is for its other fields.
_MOST_LISTS = 1_050_000
_CUT_OFF = "It is cut off before the record ends: fetch it again"


class UnreadableRecord(SamedealError):
    """Bytes that are not a record which this release can read."""


def read_record(content: bytes) -> Record:
    """Unknown fields are ignored. Raises UnreadableRecord. Whether it holds is for `verify`."""
    text = _as_utf8(content)
    # Parsed JSON can take thirty times the memory of its text, so its parts are counted first.
    # A move is one list and two commas, however it is indented.
    if text.count(b"[") + text.count(b"{") > _MOST_LISTS or text.count(b",") > 2 * _MOST_LISTS:
        raise UnreadableRecord("It is too large for a record, which has up to a million moves")
    fields = _json_in(text)
    if not isinstance(fields, dict):
        raise UnreadableRecord(f"{_FOREIGN}: a record is one JSON object")
    format = fields.get("format")
    if format is None and "code" in fields and isinstance(fields.get("message"), str):
        raise UnreadableRecord(f"{_FOREIGN}, but an error: {quoted(fields['message'], 100)}")
    if not isinstance(format, str):
        raise UnreadableRecord(f"{_FOREIGN}: it names no `format`")
    if format != RECORD_FORMAT:
        if re.fullmatch(r"samedeal\.record/[1-9][0-9]*", format):
            raise UnreadableRecord(f"Its format {quoted(format)} is newer: upgrade samedeal")
        raise UnreadableRecord(f"{_FOREIGN}: its format is {quoted(format)}")
    try:
        # Some tools drop a null when they save.
        record = msgspec.convert({"proof": None, **fields}, Record)
    except msgspec.ValidationError as error:
        raise UnreadableRecord(f"The record is damaged: {explain(error)}") from None
    if record.game not in GAMES:
        raise UnreadableRecord(f"This release does not know the game {quoted(record.game)}")
    return record


def _as_utf8(content: bytes) -> bytes:
    try:
        text = content.decode(json.detect_encoding(content)).lstrip("\ufeff").encode()
    except UnicodeDecodeError as error:
        if not content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise UnreadableRecord(f"{_FOREIGN}: it is not text") from None
        if error.end == len(error.object):
            raise UnreadableRecord(_CUT_OFF) from None
        raise UnreadableRecord(
            f"Byte {error.start + 1} is not valid {error.encoding.upper()}: save it as UTF-8"
        ) from None
    # DOS tools end a file with Ctrl+Z.
    text = text.rstrip(b"\x1a \t\r\n")
    if not text:
        raise UnreadableRecord("It is empty")
    return text


def _json_in(text: bytes) -> object:
    try:
        return msgspec.json.Decoder(float_hook=_number).decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        if not text.lstrip().startswith(b"{") or isinstance(error, RecursionError):
            raise UnreadableRecord(f"{_FOREIGN}: it is not a JSON object") from None
        if "truncated" in str(error):
            raise UnreadableRecord(_CUT_OFF) from None
        place = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
        if place is None:
            raise UnreadableRecord(f"Its JSON is damaged: {error}") from None
        line = text[: int(place[2])].count(b"\n") + 1
        raise UnreadableRecord(f"Its JSON is damaged on line {line}: {place[1]}") from None


def _number(text: str) -> int | float:
    """Tools that know only one kind of number write 900 as 900.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
