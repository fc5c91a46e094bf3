"""Tournaments whose results are written down rather than played."""

from samedeal_protocol.replies import Player
from samedeal_protocol.requests import CreateTournament
from samedeal_server.tournament import creation, entry
from samedeal_server.tournament.state import Attempt, Result


def on_paper(results, deals=None, code="PAPER", now_ms=1):
    """A running `anytime` tournament. Entrant `P0` has the first row of `results`, and so on.

    A row has a score and a time for each deal, or None.
    """
    deals = deals or len(results[0])
    asked = CreateTournament("Paper", "chateau", "anytime", deals=deals)
    tournament = creation.create(code, Player("P0", "P0", False), asked, now_ms)
    tournament.state.commitments, tournament.state.started_ms = ["0" * 64] * deals, now_ms
    for number, own in enumerate(results):
        player = f"P{number}"
        entry.enter(tournament, Player(player, player, False))
        for deal, result in enumerate(own, 1):
            if result:
                ended = (True, Result(*result, "done"))
                tournament.note(Attempt(player, deal, "ROOM", f"{player}-{deal}", True, *ended))
    return tournament
