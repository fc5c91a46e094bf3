"""Puts a server together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.metadata import version

from samedeal_protocol.games import GAMES
from samedeal_protocol.replies import ServerInfo
from samedeal_protocol.requests import MAX_COUNTDOWN_S, MAX_LIMIT_S, MAX_SEATS
from samedeal_server.accounts import Accounts
from samedeal_server.archive import Archive
from samedeal_server.clock import Clock
from samedeal_server.dealer import Dealer
from samedeal_server.limits import Limits
from samedeal_server.names import MAX_NAME_LENGTH
from samedeal_server.rooms import Rooms
from samedeal_server.session import Services
from samedeal_server.storage.store import Store

_FEATURES = ["rooms", "watch", "rematch", "records"]


@asynccontextmanager
async def run_services(
    store: Store, dealer: Dealer, clock: Clock, limits: Limits
) -> AsyncIterator[Services]:
    """Resume the open rooms and run them until the block ends."""
    async with AsyncExitStack() as stack:
        rooms = Rooms(store, dealer, clock, limits)
        stack.push_async_callback(rooms.close)
        await rooms.resume()
        yield Services(_info(limits), Accounts(store, clock), rooms, Archive(store, rooms))


def _info(limits: Limits) -> ServerInfo:
    bounds = {name: value for name, value in vars(limits).items() if value is not None}
    bounds |= {
        "seats": MAX_SEATS,
        "limit_s": MAX_LIMIT_S,
        "countdown_s": MAX_COUNTDOWN_S,
        "name_length": MAX_NAME_LENGTH,
    }
    return ServerInfo(version("samedeal"), list(GAMES), _FEATURES, bounds)
