"""What a samedeal server and its clients share: cards, deals, rules, messages and records.

The names in `__all__` are public and keep working from release to release. Submodules are not.
"""

from samedeal_protocol.board import Board
from samedeal_protocol.cards import Card, card_label
from samedeal_protocol.deals import commitment, shuffle
from samedeal_protocol.errors import IllegalMove, MalformedMove, Refused, SamedealError
from samedeal_protocol.games import GAMES, Game, find_game
from samedeal_protocol.moves import Move
from samedeal_protocol.position import Position
from samedeal_protocol.record_text import UnreadableRecord, read_record
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.seat import Outcome, Status
from samedeal_protocol.standings import Standing
from samedeal_protocol.verification import FalseRecord, verify

__all__ = [
    "GAMES",
    "Board",
    "Card",
    "FalseRecord",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Outcome",
    "Position",
    "Record",
    "RecordedSeat",
    "Refused",
    "SamedealError",
    "Standing",
    "Status",
    "UnreadableRecord",
    "card_label",
    "commitment",
    "find_game",
    "read_record",
    "shuffle",
    "verify",
]
