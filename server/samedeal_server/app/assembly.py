"""Puts a server together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from importlib.metadata import version

from samedeal_protocol.games import GAMES
from samedeal_protocol.replies import ServerInfo
from samedeal_protocol.requests import MAX_COUNTDOWN_S, MAX_LIMIT_S, MAX_PAGE_ROWS, MAX_SEATS
from samedeal_server.accounts.accounts import Accounts
from samedeal_server.api.queries import Queries
from samedeal_server.api.room_requests import RoomRequests
from samedeal_server.api.services import Services
from samedeal_server.app.retention import prune_regularly
from samedeal_server.base.clock import Clock
from samedeal_server.base.limits import Limits
from samedeal_server.base.meters import Meters
from samedeal_server.base.names import MAX_NAME_LENGTH
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.base.settings import Settings
from samedeal_server.base.tasks import Tasks
from samedeal_server.contest.dailies import Dailies
from samedeal_server.contest.leaderboards import Leaderboards
from samedeal_server.contest.live_boards import LiveBoards
from samedeal_server.contest.matchmaker import Matchmaker
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.notices import NoticeReader
from samedeal_server.hosting.router import Router
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.step import DriveBot, Job, SeekDeadEnd
from samedeal_server.storage.sqlite import Sqlite
from samedeal_server.storage.store import Store
from samedeal_server.workers import bots, dead_ends
from samedeal_server.workers.analyst import Analyst
from samedeal_server.workers.dealer import Dealer
from samedeal_server.workers.pool import Pool
from samedeal_server.workers.worker import Worker

_FEATURES = [
    *("rooms", "watch", "rematch", "records", "winnable", "bots", "dead_end", "analysis"),
    *("daily", "leaderboards", "quick", "accounts", "ghosts"),
]


@asynccontextmanager
async def run_services(store: Store, clock: Clock, settings: Settings) -> AsyncIterator[Services]:
    """Resume the open rooms and run them until the block ends."""
    limits, tasks, meters = settings.limits, Tasks(), Meters()
    # Apart, so that neither a long analysis nor a full pool makes a bot wait.
    dealing, playing, analysing = (Worker(name, meters) for name in ("deals", "play", "analysis"))
    rate_limits = RateLimits(clock, limits)
    rooms = Runner(store, clock, limits, tasks, meters)
    router = _router(rooms, settings.nats)
    notices = NoticeReader(router)
    archive = Archive(rooms, rate_limits)
    pool = Pool(store.pool, dealing, tasks, settings.pool)
    dailies = Dailies(router, archive, pool, settings.daily_games)
    leaderboards = Leaderboards(store, clock, settings.daily_games)
    rooms.run_errand = partial(
        _run_errand, rooms, Dealer(rooms, pool, rate_limits.pool_deals), playing
    )
    services = Services(
        info=_info(limits),
        settings=settings,
        meters=meters,
        rate_limits=rate_limits,
        rooms=rooms,
        router=router,
        room_requests=RoomRequests(router, archive, rate_limits, limits),
        accounts=Accounts(router, notices, rate_limits, limits),
        archive=archive,
        queries=Queries(router, archive, dailies, leaderboards, rate_limits),
        dailies=dailies,
        live_boards=LiveBoards(leaderboards, clock, tasks),
        matchmaker=Matchmaker(router, notices),
        analyst=Analyst(archive, analysing, tasks, rate_limits.analyses, limits.analysis_jobs),
        pool=pool,
    )
    async with AsyncExitStack() as stack:
        for close in (router.stop, dealing.close, playing.close, analysing.close, tasks.close):
            stack.push_async_callback(close)
        await services.accounts.open_house()
        await notices.start()
        await router.start()
        tasks.start("server", "Reading notices", notices.follow)
        tasks.start(
            "server", "Pruning", partial(prune_regularly, store, clock, settings.keep_records_days)
        )
        if settings.pool:
            pool.refill()
            tasks.start("server", "Dealing dailies", dailies.deal_ahead)
        yield services


def _router(rooms: Runner, nats: str | None) -> Router:
    if isinstance(rooms.store.db, Sqlite):
        return Router(rooms)
    from samedeal_server.cluster.router import NodeRouter  # It needs the `cluster` extra.

    return NodeRouter(rooms, nats)


def _run_errand(rooms: Runner, dealer: Dealer, worker: Worker, code: str, job: Job) -> None:
    if isinstance(job, DriveBot):
        rooms.tasks.start(code, job, partial(bots.drive, rooms, worker, code, job))
    elif isinstance(job, SeekDeadEnd):
        rooms.tasks.start(code, job, partial(dead_ends.seek, rooms, worker, code, job))
    else:
        dealer.serve(code)


def _info(limits: Limits) -> ServerInfo:
    bounds = {name: value for name, value in vars(limits).items() if value is not None}
    bounds |= {
        "seats": MAX_SEATS,
        "limit_s": MAX_LIMIT_S,
        "countdown_s": MAX_COUNTDOWN_S,
        "name_length": MAX_NAME_LENGTH,
        "page_rows": MAX_PAGE_ROWS,
    }
    return ServerInfo(version("samedeal"), list(GAMES), _FEATURES, bounds)
