"""A tournament as an item of somebody's list."""

from msgspec.structs import replace

from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.tournaments import TournamentSummary
from samedeal_server.tournament_rules import rights, view
from samedeal_server.tournament_rules.tournament import Tournament


def summary_for(tournament: Tournament, player: Player | None, now_ms: int) -> TournamentSummary:
    if player is None:
        return view.summary(tournament, None, now_ms)
    listed = view.summary(tournament, player.id, now_ms)
    return replace(listed, can_enter=rights.can_enter(tournament, player))
