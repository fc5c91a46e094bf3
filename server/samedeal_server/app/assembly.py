"""Puts a server together. Each part is given what it uses as it is built, lowest layer first."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from typing import NamedTuple

from samedeal_server.accounts.changes import AccountChanges
from samedeal_server.accounts.moderating import Moderating
from samedeal_server.accounts.new_names import BlockedNames
from samedeal_server.accounts.own_account import OwnAccount
from samedeal_server.accounts.sign_in import SignIn
from samedeal_server.api.chat_requests import ChatRequests
from samedeal_server.api.files import Files
from samedeal_server.api.greeter import Greeter
from samedeal_server.api.info import server_info
from samedeal_server.api.pacing import Pacing
from samedeal_server.api.previews import Previews
from samedeal_server.api.queries import Queries
from samedeal_server.api.record_replies import RecordReplies
from samedeal_server.api.room_requests import RoomRequests
from samedeal_server.api.services import Services
from samedeal_server.api.session import Session
from samedeal_server.app.hosting import Core, Hosting, host_alone
from samedeal_server.app.retention import prune_regularly, sweep_regularly
from samedeal_server.app.tournaments import build_tournaments
from samedeal_server.base.clock import Clock
from samedeal_server.base.meters import Meters
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.base.settings import Settings
from samedeal_server.base.tasks import Tasks
from samedeal_server.contest.dailies import DailyChallenges
from samedeal_server.contest.leaderboards import Leaderboards
from samedeal_server.contest.live_boards import LiveBoards
from samedeal_server.contest.matchmaker import Matchmaker
from samedeal_server.contest.profiles import Profiles
from samedeal_server.contest.searches import Searches
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.round_trips import RoundTrips
from samedeal_server.hosting.archive import Archive
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory
from samedeal_server.hosting.notices import NoticeReader
from samedeal_server.hosting.record_reader import RecordReader
from samedeal_server.hosting.runner import StartJob
from samedeal_server.hosting.seals import Seals
from samedeal_server.net.connection import Shared
from samedeal_server.net.handshake import Handshake
from samedeal_server.net.listener import listen
from samedeal_server.net.outbox import Flusher
from samedeal_server.net.pages import web_client_version
from samedeal_server.net.registry import Registry
from samedeal_server.net.routes import Routes
from samedeal_server.storage.engines.sqlite import Sqlite
from samedeal_server.storage.store import Store
from samedeal_server.workers.analyst import Analyst
from samedeal_server.workers.coach import Coach
from samedeal_server.workers.dealer import Dealer
from samedeal_server.workers.jobs import Jobs
from samedeal_server.workers.pool import Pool
from samedeal_server.workers.worker import Worker


class Server(NamedTuple):
    """A server whose rooms are running. It has no connections until it listens."""

    core: Core
    hosting: Hosting
    pool: Pool
    routes: Routes
    network: Shared

    def listen(self, host: str, port: int) -> AbstractAsyncContextManager[int]:
        return listen(self.network, self.core.committer, self.core.tasks, host, port)


@asynccontextmanager
async def run_server(
    store: Store, clock: Clock, settings: Settings, meters: Meters
) -> AsyncIterator[Server]:
    """Resume the open rooms and run them until the block ends."""
    limits, tasks, info = settings.limits, Tasks(), server_info(settings, web_client_version())
    rates = RateLimits(clock, limits)
    # Each kind of job has its own worker, so that no bot or record waits for a long search.
    workers = [Worker(name, meters) for name in ("deals", "play", "analysis", "hints", "records")]
    dealing, playing, analysing, hinting, reading = workers
    pool = Pool(store.pool, dealing, tasks, settings.pool)
    jobs = Jobs(Dealer(pool, rates.pool_deals, tasks), playing, tasks, clock)

    directory, round_trips = Directory(), RoundTrips(clock)
    fanout = Fanout(round_trips, meters, members_only=settings.members_only)
    committer = Committer(store, meters, directory.blame)
    core = Core(store, directory, committer, fanout, round_trips, tasks, clock, limits)
    hosting = _hosting(core, jobs.start, settings.nats)
    opener, router, public_rooms, _, recovery, lifecycle = hosting
    tournaments = build_tournaments(core, hosting, pool, rates, settings)
    seals = Seals(store.dailies, tournaments.views.why_sealed, committer, clock)
    reader = RecordReader(store.races, rates.queries, reading.run, limits.record_jobs)
    archive = Archive(reader, store.dailies, seals, committer, rates.queries, clock)

    searches = Searches(router, committer)
    changes = AccountChanges(store.players, directory, router, fanout)
    notices = NoticeReader(store.notices, clock, changes.apply, searches.take)
    blocked = BlockedNames(settings.blocked_names)
    sign_in = SignIn(store.players, notices, rates, limits, blocked, settings.members_only, clock)
    games = settings.daily_games
    dailies = DailyChallenges(
        store.dailies, store.boards, seals, pool, dealing, opener, router, committer, clock, games
    )
    leaderboards, profiles = Leaderboards(store, clock, games), Profiles(store, seals, clock)

    pacing = Pacing(rates.queries, limits, clock)
    matchmaker = Matchmaker(
        store.tickets, store.races, searches, opener, router, committer, notices, tasks, clock
    )
    queries = Queries(
        public_rooms,
        matchmaker,
        archive,
        dailies,
        leaderboards,
        profiles,
        tournaments.views,
        pacing,
    )
    rooms = RoomRequests(router, opener, committer, archive, store.players, rates, limits)
    services = Services(
        Greeter(sign_in, fanout, router, committer, info),
        rooms,
        queries,
        RecordReplies(queries, committer),
        Analyst(archive, analysing, tasks, rates.analyses, limits.analysis_jobs),
        Coach(router, hinting, tasks, rates.hints, limits.hint_jobs),
        OwnAccount(store.players, notices, router, clock),
        dailies,
        LiveBoards(leaderboards, clock, tasks),
        matchmaker,
        tournaments.requests,
        ChatRequests(
            rooms,
            tournaments.requests,
            tournaments.chat,
            store.players,
            committer,
            rates,
            clock,
            settings.chat_text,
        ),
        tournaments.club_requests,
        Moderating(store, notices, blocked, rates.reports, clock),
        rates.queries,
        settings.members_only,
    )
    files = Files(tournaments.views, tournaments.club_views, store, pacing, rates, clock)
    previews = Previews(store, archive, pacing, rates.guesses, settings)
    routes = Routes(queries, files, previews, sign_in, lifecycle, info, settings.prefix)
    network = Shared(
        partial(Session, services, router, committer, pacing),
        Handshake(routes, rates.http, settings, meters),
        pacing,
        Flusher(limits, meters),
        Registry(meters),
        limits,
        meters,
    )

    async with AsyncExitStack() as stack:
        for close in (lifecycle.stop, *(worker.close for worker in workers), tasks.close):
            stack.push_async_callback(close)
        await sign_in.start()
        await notices.start()
        tasks.start("server", "Reading rooms back", recovery.keep_reloading)
        await lifecycle.start()
        await tournaments.chat.start()
        await tournaments.scheduler.start()
        tasks.start("server", "Scheduling", tournaments.club_requests.keep_scheduling)
        tasks.start("server", "Reading notices", notices.follow)
        tasks.start("server", "Measuring round trips", round_trips.keep_pinging)
        prune = partial(prune_regularly, store, clock, settings.keep_records_days)
        tasks.start("server", "Pruning", prune)
        tasks.start("server", "Sweeping the journal", partial(sweep_regularly, store, clock))
        if settings.pool:
            pool.refill()
            tasks.start("server", "Dealing dailies", dailies.deal_ahead)
        yield Server(core, hosting, pool, routes, network)


def _hosting(core: Core, start_job: StartJob, nats: str | None) -> Hosting:
    if isinstance(core.store.db, Sqlite):
        return host_alone(core, start_job)
    # It is imported only here, because it needs the `cluster` extra.
    from samedeal_server.app.cluster_hosting import host_in_cluster

    return host_in_cluster(core, start_job, nats)
