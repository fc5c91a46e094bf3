"""Signals which lists a tournament's change shows in. Most of its changes show in none."""

from collections.abc import Iterable

from samedeal_protocol.messages.tournaments import TournamentSummary
from samedeal_server.base.signals import SendSignal, Signal
from samedeal_server.tournament_rules import view
from samedeal_server.tournament_rules.tournament import Tournament


class ListChanges:
    """It follows one tournament."""

    def __init__(self, send: SendSignal) -> None:
        self._send = send
        self._rows: dict[str | None, TournamentSummary] = {}  # By player. None is anybody else.

    def take(self, tournament: Tournament, players: Iterable[str]) -> None:
        """`players` are those who are connected here, and have a part in it."""
        state, before = tournament.state, self._rows
        # At a fixed time, a row's countdowns differ only if what they count down to has moved.
        rows = self._rows = {p: view.summary(tournament, p, 0) for p in (None, *players)}
        changed = {p for p in rows.keys() | before.keys() if rows.get(p) != before.get(p)}
        if None in changed and not state.rules.private:
            self._send(Signal("public_tournaments"))
        # Whatever happens to a finished one may change the season's table.
        if state.club and (None in changed or state.finished_ms is not None):
            self._send(Signal("club", state.club))
        for player in filter(None, changed):
            self._send(Signal("own_tournaments", player))
