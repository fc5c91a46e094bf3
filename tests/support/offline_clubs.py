"""Clubs that run with no server, by names that are also the players' ids."""

from samedeal_protocol.messages.base import Player
from samedeal_server.base.limits import Limits
from samedeal_server.club_rules.club import Club, Member
from samedeal_server.club_rules.season_table import SeasonResults, season_table
from samedeal_server.tournament_rules import tournament
from tests.support.offline_tournaments import OfflineTournament


def member(name, *, bot=False):
    return Member(Player(name, name, bot), joined_ms=0, calendar=name)


def club_of(*names):
    """The first to join is its officer."""
    club = Club(code="CLUB", name="Riverside", invite="INVITE", season=1, members={})
    for name in names:
        club.join(member(name), 0, Limits())
    return club


def hold_in(club, night):
    """Show a tournament its club as that is now."""
    officers = {each.player.id: each.officer for each in club.active}
    night.tournament.club = tournament.Club(club.name, officers)
    night.wait(0)


def season_from(*evenings, best=None):
    """Each evening has final ranks. Returns each row's name, rank, points and count."""
    states, ranks = [], []
    for number, evening in enumerate(evenings):
        states.append(state := OfflineTournament("rounds").state)
        state.code = str(number)
        ranks += [(state.code, name, name, rank, True, True) for name, rank in evening.items()]
    rows = season_table(SeasonResults(1, 0, None, best, states, ranks), "").rows
    return [(row.name, row.rank, row.points, row.played) for row in rows]
