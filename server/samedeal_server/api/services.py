"""The parts of a running server, as a connection reaches them."""

from dataclasses import dataclass

from samedeal_protocol.replies import ServerInfo
from samedeal_server.accounts.accounts import Accounts
from samedeal_server.api.queries import Queries
from samedeal_server.api.room_requests import RoomRequests
from samedeal_server.base.meters import Meters
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.base.settings import Settings
from samedeal_server.contest.dailies import Dailies
from samedeal_server.contest.live_boards import LiveBoards
from samedeal_server.contest.matchmaker import Matchmaker
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.router import Router
from samedeal_server.hosting.runner import Runner
from samedeal_server.workers.analyst import Analyst
from samedeal_server.workers.pool import Pool


@dataclass(frozen=True)
class Services:
    info: ServerInfo
    settings: Settings
    meters: Meters
    rate_limits: RateLimits
    rooms: Runner
    router: Router
    room_requests: RoomRequests
    accounts: Accounts
    archive: Archive
    queries: Queries
    dailies: Dailies
    live_boards: LiveBoards
    matchmaker: Matchmaker
    analyst: Analyst
    pool: Pool
