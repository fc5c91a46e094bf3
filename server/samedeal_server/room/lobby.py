"""The rules of seats, readiness and hosting. Each refusal comes before any change."""

from collections.abc import Sequence

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import find_game
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import Create
from samedeal_protocol.standings import Standing
from samedeal_server.room.journal import Member, Options, RoomState

# A removed player cannot come straight back. Only the latest are remembered, to bound the state.
_REMEMBERED_REMOVALS = 200


def open_lobby(code: str, host: Player, asked: Create) -> RoomState:
    if asked.deal == "winnable":
        raise Refused("bad_request", "This server offers only `shuffled` deals")
    options = Options(
        game=find_game(asked.game).name,
        seats=asked.seats,
        deal="shuffled",
        limit_s=asked.limit_s,
        countdown_s=asked.countdown_s,
        undo=asked.undo,
        private=asked.private,
        boards=asked.boards,
    )
    return RoomState(code, options, {host.id: Member(host)}, key=asked.key, seed=asked.seed)


def host_of(state: RoomState) -> Player:
    return next(iter(state.members.values())).player


def require_member(state: RoomState, player: Player) -> Member:
    if player.id not in state.members:
        raise Refused("forbidden", f"You have no seat in room {state.code}")
    return state.members[player.id]


def require_host(state: RoomState, player: Player, action: str) -> None:
    require_member(state, player)
    if (host := host_of(state)).id != player.id:
        raise Refused("forbidden", f"Only the host, {host.name}, can {action}")


def seat(state: RoomState, player: Player, *, racing: bool) -> None:
    if player.id in state.removed:
        raise Refused("forbidden", f"The host removed you from room {state.code}")
    if len(state.members) >= state.options.seats:
        raise Refused("room_full", f"Room {state.code} is full, but you can watch it")
    if racing:
        raise Refused("forbidden", f"The race in room {state.code} has begun, but you can watch it")
    state.members[player.id] = Member(player)


def bar(state: RoomState, host: Player, player: str) -> None:
    if player == host.id:
        raise Refused("forbidden", "You cannot remove yourself: leave the room instead")
    if player not in state.members:
        raise Refused("not_found", f"That player has no seat in room {state.code}")
    state.removed = [*state.removed, player][-_REMEMBERED_REMOVALS:]


def all_set(state: RoomState) -> bool:
    """Whether the countdown should begin."""
    return state.started or (_missing(state) <= 0 and all(m.ready for m in state.members.values()))


def waiting_for(state: RoomState) -> str:
    if all_set(state):
        return "Waiting for a deal"
    if (missing := _missing(state)) > 0:
        players = "1 more player" if missing == 1 else f"{missing} more players"
        if len(state.members) == 1:
            return f"Waiting for {players}"
        return f"Waiting for {players}, or for {host_of(state).name} to start"
    slow = [member.player.name for member in state.members.values() if not member.ready]
    who = " and ".join(slow) if len(slow) <= 2 else f"{len(slow)} players"
    return f"Waiting for {who} to be ready"


def tally(state: RoomState, standings: Sequence[Standing]) -> None:
    """Count a finished race. A win is first place unshared or, for a lone player, a won game."""
    state.races += 1
    state.quorum = len(standings)
    for member in state.members.values():
        member.ready = False
    best = standings[0]
    won = standings[1].rank > 1 if len(standings) > 1 else best.status == "won"
    if won and best.player in state.members:
        state.members[best.player].wins += 1


def _missing(state: RoomState) -> int:
    return (state.quorum or state.options.seats) - len(state.members)
