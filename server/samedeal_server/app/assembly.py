"""Puts a server together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from importlib.metadata import version

from samedeal_protocol.games import GAMES
from samedeal_protocol.replies import ServerInfo
from samedeal_protocol.requests import MAX_COUNTDOWN_S, MAX_LIMIT_S, MAX_PAGE_ROWS, MAX_SEATS
from samedeal_server.accounts.accounts import Accounts
from samedeal_server.api.queries import Desk
from samedeal_server.api.room_requests import Usher
from samedeal_server.api.services import Services
from samedeal_server.app.retention import keep_house
from samedeal_server.base.clock import Clock
from samedeal_server.base.limits import Limits
from samedeal_server.base.meters import Meters
from samedeal_server.base.names import MAX_NAME_LENGTH
from samedeal_server.base.rate_limits import Throttles
from samedeal_server.base.settings import Settings
from samedeal_server.base.tasks import Chores
from samedeal_server.contest.dailies import Dailies
from samedeal_server.contest.leaderboards import Leaderboards
from samedeal_server.contest.live_boards import LiveBoards
from samedeal_server.contest.matchmaker import Matchmaker
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.notices import Bulletin
from samedeal_server.hosting.router import Router
from samedeal_server.hosting.runner import Rooms
from samedeal_server.room.step import DriveBot, Errand, SeekDeadEnd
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
    limits, chores, meters = settings.limits, Chores(), Meters()
    # Apart, so that neither a long analysis nor a full pool makes a bot wait.
    dealing, playing, analysing = (Worker(name, meters) for name in ("deals", "play", "analysis"))
    throttles = Throttles(clock, limits)
    rooms = Rooms(store, clock, limits, chores, meters)
    router = _router(rooms, settings.nats)
    bulletin = Bulletin(router)
    archive = Archive(rooms, throttles)
    pool = Pool(store.pool, dealing, chores, settings.pool)
    dailies = Dailies(router, archive, pool, settings.daily_games)
    leaderboards = Leaderboards(store, clock, settings.daily_games)
    rooms.run_errand = partial(
        _run_errand, rooms, Dealer(rooms, pool, throttles.pool_deals), playing
    )
    services = Services(
        info=_info(limits),
        settings=settings,
        meters=meters,
        throttles=throttles,
        rooms=rooms,
        router=router,
        usher=Usher(router, archive, throttles, limits),
        accounts=Accounts(router, bulletin, throttles, limits),
        archive=archive,
        desk=Desk(router, archive, dailies, leaderboards, throttles),
        dailies=dailies,
        live_boards=LiveBoards(leaderboards, clock, chores),
        matchmaker=Matchmaker(router, bulletin),
        analyst=Analyst(archive, analysing, chores, throttles.analyses, limits.analysis_jobs),
        pool=pool,
    )
    async with AsyncExitStack() as stack:
        for close in (router.stop, dealing.close, playing.close, analysing.close, chores.close):
            stack.push_async_callback(close)
        await services.accounts.open_house()
        await bulletin.start()
        await router.start()
        chores.start("server", "Reading notices", bulletin.follow)
        chores.start(
            "server", "Pruning", partial(keep_house, store, clock, settings.keep_records_days)
        )
        if settings.pool:
            pool.refill()
            chores.start("server", "Dealing dailies", dailies.deal_ahead)
        yield services


def _router(rooms: Rooms, nats: str | None) -> Router:
    if isinstance(rooms.store.db, Sqlite):
        return Router(rooms)
    from samedeal_server.cluster.router import NodeRouter  # It needs the `cluster` extra.

    return NodeRouter(rooms, nats)


def _run_errand(rooms: Rooms, dealer: Dealer, worker: Worker, code: str, errand: Errand) -> None:
    if isinstance(errand, DriveBot):
        rooms.chores.start(code, errand, partial(bots.drive, rooms, worker, code, errand))
    elif isinstance(errand, SeekDeadEnd):
        rooms.chores.start(code, errand, partial(dead_ends.seek, rooms, worker, code, errand))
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
