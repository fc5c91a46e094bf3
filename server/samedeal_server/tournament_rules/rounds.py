"""Starting a round, and seating its heats."""

from collections.abc import Collection

from samedeal_protocol.messages.rooms import MAX_SEATS
from samedeal_server.room.house import is_house
from samedeal_server.tournament_rules import access, knockout
from samedeal_server.tournament_rules.state import Round, State
from samedeal_server.tournament_rules.tournament import NewPlace, NewRoom, Tournament


def has_next(state: State) -> bool:
    """Whether a round is yet to be played, and none is in play."""
    more = state.rules.format != "anytime" and len(state.rounds) < state.rules.deals
    return more and not state.closed and state.round_in_play is None


def is_one_to_come(tournament: Tournament) -> bool:
    """Whether a round will start after any that is in play. None follows a knockout's final."""
    state = tournament.state
    if state.rules.format == "anytime" or state.closed or len(state.rounds) == state.rules.deals:
        return False
    knocking_out = state.rules.format == "knockout" and state.round_in_play is not None
    return not (knocking_out and len(tournament.attempts[len(state.rounds)]) <= 2)


def next_at_ms(state: State) -> int | None:
    """When the next round starts by itself."""
    if not has_next(state):
        return None
    if not state.rounds:
        return state.starts_at_ms
    return (state.rounds[-1].ended_ms or 0) + state.break_s * 1000


def is_due(state: State, now_ms: int) -> bool:
    ready = state.can_deal_next and not state.short_of_players
    return ready and (at_ms := next_at_ms(state)) is not None and at_ms <= now_ms


def lack_of_players(tournament: Tournament) -> str | None:
    """Why the next round would be played by nobody. A knockout that has begun has a walkover."""
    state, entrants = tournament.state, len(tournament.active())
    if state.rules.format == "knockout":
        return "A knockout needs two entrants" if entrants < 2 and not state.rounds else None
    return None if entrants else "A round needs an entrant"


def start(
    tournament: Tournament, absent: Collection[str], new_place: NewPlace, now_ms: int
) -> None:
    """`absent` are not connected, or are in another race. Raises Refused only from `new_place`."""
    state, players = tournament.state, tournament.active()
    if state.rules.format == "knockout" and len(players) < 2:
        knockout.drop_absent(tournament)
        state.closed_ms = now_ms
        return
    if state.open_s:  # They can play it later, so they must not be shown its cards now.
        players = [player for player in players if is_house(player) or player not in absent]
    places = [new_place() for _ in range(0, len(players), MAX_SEATS)]
    if state.rules.format == "knockout":
        knockout.drop_absent(tournament)
    round = Round(now_ms, [place.room for place in places], make_up=state.open_s > 0)
    state.rounds.append(round)
    state.started_ms = state.rounds[0].started_ms
    deal = len(state.rounds)
    for heat, place in enumerate(places):
        tournament.open_room(NewRoom(place, deal, players[heat :: len(places)], alone=False))
    round.make_up = access.is_awaited(tournament, deal)
    if len(places) == 1 and not round.make_up:
        rooms = tournament.unsaved.rooms
        rooms[-1] = rooms[-1]._replace(holds_everybody=True)
