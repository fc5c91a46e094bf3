"""The parts of a running server, as a connection reaches them."""

from dataclasses import dataclass

from samedeal_protocol.replies import ServerInfo
from samedeal_server.accounts import Accounts
from samedeal_server.archive import Archive
from samedeal_server.contest.dailies import Dailies
from samedeal_server.contest.live_boards import LiveBoards
from samedeal_server.contest.matchmaker import Matchmaker
from samedeal_server.desk import Desk
from samedeal_server.errands.analyst import Analyst
from samedeal_server.errands.pool import Pool
from samedeal_server.meters import Meters
from samedeal_server.rooms import Rooms
from samedeal_server.router import Router
from samedeal_server.settings import Settings
from samedeal_server.throttles import Throttles
from samedeal_server.usher import Usher


@dataclass(frozen=True)
class Services:
    info: ServerInfo
    settings: Settings
    meters: Meters
    throttles: Throttles
    rooms: Rooms
    router: Router
    usher: Usher
    accounts: Accounts
    archive: Archive
    desk: Desk
    dailies: Dailies
    live_boards: LiveBoards
    matchmaker: Matchmaker
    analyst: Analyst
    pool: Pool
