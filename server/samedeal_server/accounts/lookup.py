"""Finds the account that somebody names."""

from contextlib import suppress

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Player
from samedeal_server.base.names import read_name
from samedeal_server.room.house import is_house
from samedeal_server.storage.players.players import Account, PlayerStore


async def find_account(players: PlayerStore, typed: str) -> Account:
    """By id or by name. Raises Refused."""
    account = await players.by_id(typed.strip())
    with suppress(Refused):
        account = account or await players.by_name(read_name(typed))
    if account is None or account.deleted:
        raise Refused("not_found", f"There is no player {quoted(typed)}")
    return account


async def find_person(players: PlayerStore, typed: str) -> Player:
    """As `find_account`, for somebody who can be moderated."""
    player = (await find_account(players, typed)).player
    if is_house(player.id):
        raise Refused("forbidden", f"{player.name} is a house bot, and cannot be changed")
    return player
