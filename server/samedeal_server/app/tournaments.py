"""Builds the parts that run tournaments and clubs."""

from typing import NamedTuple

from samedeal_server.app.hosting import Core, Hosting
from samedeal_server.base.rate_limits import RateLimits
from samedeal_server.base.settings import Settings
from samedeal_server.clubs.requests import ClubRequests
from samedeal_server.clubs.views import ClubViews
from samedeal_server.tournaments.cache import TournamentCache
from samedeal_server.tournaments.changes import Changes
from samedeal_server.tournaments.chat import TournamentChat
from samedeal_server.tournaments.dealing import Dealing
from samedeal_server.tournaments.feeds import Feeds
from samedeal_server.tournaments.requests import TournamentRequests
from samedeal_server.tournaments.scheduler import Scheduler
from samedeal_server.tournaments.views import Views
from samedeal_server.workers.pool import Pool


class TournamentParts(NamedTuple):
    views: Views
    requests: TournamentRequests
    chat: TournamentChat
    scheduler: Scheduler
    club_views: ClubViews
    club_requests: ClubRequests


def build_tournaments(
    core: Core, hosting: Hosting, pool: Pool, rates: RateLimits, settings: Settings
) -> TournamentParts:
    db, store, players = core.store.db, core.store.tournaments, core.store.players
    committer, tasks, clock, limits = core.committer, core.tasks, core.clock, core.limits
    cache = TournamentCache(db, store, clock)
    changes = Changes(db, core.store.rooms, cache, hosting.opener, hosting.router, tasks, clock)
    views = Views(store, players, cache, changes, committer, rates.guesses, clock)
    dealing = Dealing(store, changes, pool, tasks)
    feeds = Feeds(views, core.fanout, committer, tasks, clock, limits.followed_tournaments)
    chat = TournamentChat(
        core.store.chat, views, feeds, hosting.attendance_check, committer, tasks, clock
    )
    shared = (changes, dealing, feeds, chat, hosting.attendance_check)
    bounds = (rates.tournament_deals, limits.tournaments_per_player)
    club_views = ClubViews(core.store, changes, hosting.attendance_check, rates.queries, clock)
    return TournamentParts(
        views,
        TournamentRequests(
            store, players, views, *shared, hosting.router, committer, *bounds, clock
        ),
        chat,
        Scheduler(store, cache, *shared, tasks, clock),
        club_views,
        ClubRequests(core.store, club_views, rates, settings, clock),
    )
