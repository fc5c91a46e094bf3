"""The parts of a running server, as a connection reaches them."""

from dataclasses import dataclass

from samedeal_protocol.replies import ServerInfo
from samedeal_server.accounts.accounts import Accounts
from samedeal_server.api.queries import Desk
from samedeal_server.api.room_requests import Usher
from samedeal_server.base.meters import Meters
from samedeal_server.base.rate_limits import Throttles
from samedeal_server.base.settings import Settings
from samedeal_server.contest.dailies import Dailies
from samedeal_server.contest.live_boards import LiveBoards
from samedeal_server.contest.matchmaker import Matchmaker
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.router import Router
from samedeal_server.hosting.runner import Rooms
from samedeal_server.workers.analyst import Analyst
from samedeal_server.workers.pool import Pool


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
