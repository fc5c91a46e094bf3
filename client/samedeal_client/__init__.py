"""The samedeal SDK: race, watch and write bots from async Python.

The names in `__all__`, and their members without a leading underscore, are public and keep
working from release to release. Submodules are not.
"""

from samedeal_client.account import Account
from samedeal_client.address import (
    DEFAULT_SERVER,
    Address,
    BadAddress,
    parse_room,
    parse_tournament,
)
from samedeal_client.chat import Chat
from samedeal_client.client import BoardOptions, Client, RoomOptions, new_token
from samedeal_client.club import Club
from samedeal_client.dialling import ConnectionFailed
from samedeal_client.race import Race
from samedeal_client.reminder import Reminder
from samedeal_client.room import Room
from samedeal_client.search import Search
from samedeal_client.seat import SeatView
from samedeal_client.strategy import Strategy
from samedeal_client.tournament import Tournament, TournamentOptions
from samedeal_protocol.errors import Refused, SamedealError

__all__ = [
    "DEFAULT_SERVER",
    "Account",
    "Address",
    "BadAddress",
    "BoardOptions",
    "Chat",
    "Client",
    "Club",
    "ConnectionFailed",
    "Race",
    "Refused",
    "Reminder",
    "Room",
    "RoomOptions",
    "SamedealError",
    "Search",
    "SeatView",
    "Strategy",
    "Tournament",
    "TournamentOptions",
    "new_token",
    "parse_room",
    "parse_tournament",
]
