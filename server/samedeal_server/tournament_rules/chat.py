"""Who may speak in a tournament, and which of its lines each hearer may be sent."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.chat import SaidEvent
from samedeal_server.tournament_rules import access, rights
from samedeal_server.tournament_rules.tournament import Tournament


class TournamentLine(NamedTuple):
    event: SaidEvent
    seen: frozenset[int]  # The sealed deals that its writer had seen.


class Hearer(NamedTuple):
    """All that decides what somebody may be sent. Many hearers are alike."""

    unseen: frozenset[int]  # The deals that they could still begin.
    in_play: bool = False
    rivals: frozenset[str] = frozenset()
    writer: str | None = None  # Their id, if any line is their own.

    def may_read(self, line: TournamentLine) -> bool:
        if line.event.player == self.writer:
            return True
        if line.event.emote:
            return not self.in_play or line.event.player in self.rivals
        return not self.in_play and self.unseen.isdisjoint(line.seen)


def seen_by_writer(tournament: Tournament, player: str, *, follows: bool) -> frozenset[int]:
    """The sealed deals that the player has seen. Raises Refused if they may not speak."""
    state = tournament.state
    if refusal := rights.why_not_speak(tournament, player):
        raise refusal
    if not (follows or player in tournament.people or tournament.is_official(player)):
        raise Refused("forbidden", f"Enter or follow {state.name} before you speak in it")
    return frozenset(
        deal
        for deal, attempts in tournament.attempts.items()
        if deal not in state.unsealed
        and (player in attempts or (attempts and player in state.ever_casters))
    )


class Hearers:
    """A note of who has played what, which holds while the tournament goes on changing."""

    def __init__(self, tournament: Tournament) -> None:
        state = tournament.state
        awaited = (deal for deal in state.numbers if access.is_awaited(tournament, deal))
        self._played = {deal: set(tournament.attempts[deal]) for deal in awaited}
        self._casters = set(state.ever_casters)
        self._races = {
            player: [attempt.race for attempt in own.values()]
            for player, own in tournament.in_play.items()
        }
        seated: dict[str, set[str]] = defaultdict(set)
        for player, races in self._races.items():
            for race in races:
                seated[race].add(player)
        self._seated = {race: frozenset(players) for race, players in seated.items()}

    def of(
        self, player: str | None, racing: Container[str], finished: Container[tuple[str, str]]
    ) -> Hearer:
        """Somebody who has not entered, or has not signed in, could still do both.

        `racing` are in play anywhere. A seat here is in play unless it is known to be `finished`.
        """
        could_play = self._played if player not in self._casters else {}
        unseen = frozenset(deal for deal, played in could_play.items() if player not in played)
        for race in self._races.get(player or "", ()):
            if (player, race) not in finished:
                return Hearer(unseen, True, self._seated[race])
        return Hearer(unseen, player in racing)
