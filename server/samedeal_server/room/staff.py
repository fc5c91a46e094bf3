"""A room's casters and officials, and what they decide. Each refusal comes before any change."""

from collections.abc import Callable, Container

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.chat import Appoint, Overlay, SetOverlay, Silence
from samedeal_server.room import lobby, roles
from samedeal_server.room.journal import RoomState
from samedeal_server.room.policy import policy_of
from samedeal_server.room.step import Arrange

_WORDING = roles.Wording(
    place="room", leader="host", during_a_race="during a race", plays="has a seat"
)


def arrange(state: RoomState, command: Arrange, *, racing: bool) -> None:
    """Raises Refused."""
    by, request = command.by, command.request
    if isinstance(request, SetOverlay):
        if by:
            check_overlay(state, by)
        state.overlay = read_overlay(request, state.members)
        return
    if by:
        (check_silence if isinstance(request, Silence) else check_appoint)(state, by)
    named = roles.require_found(command.named, request.player)
    if isinstance(request, Silence):
        leads = by is not None and named.id == lobby.host_of(state).id
        state.silenced = roles.with_silence(
            state.silenced, named.id, _WORDING, silenced=request.silenced, leads=leads
        )
    else:
        _appoint(state, named, request, racing=racing)


def check_overlay(state: RoomState, by: Player) -> None:
    _require_staff(state)
    if by.id not in state.casters:
        lobby.require_host(state, by, "choose for the overlay, besides its casters")


def check_silence(state: RoomState, by: Player) -> None:
    _require_staff(state)
    lobby.require_host(state, by, "do that")


def check_appoint(state: RoomState, by: Player) -> None:
    check_silence(state, by)
    if by.id != (host := lobby.host_of(state)).id:
        raise Refused("forbidden", f"Only the host, {host.name}, can appoint")


def _require_staff(state: RoomState) -> None:
    if why := policy_of(state).no_staff:
        raise Refused("forbidden", why)


def read_overlay(asked: SetOverlay, players: Container[str]) -> Overlay:
    """`players` are those who can be shown. Raises Refused."""
    if (asked.show == "players") != bool(asked.players):
        raise Refused("bad_request", "Give one or two `players` exactly when `show` is `players`")
    if any(player not in players for player in asked.players):
        raise Refused("not_found", "The overlay can show only players who are here")
    return Overlay(asked.show, tuple(dict.fromkeys(asked.players)))


def overlay_in_force(chosen: Overlay | None, present: Callable[[str], bool]) -> Overlay | None:
    """The choice without the players who have gone. If they all have, it is the leader."""
    if chosen is None or not chosen.players:
        return chosen
    players = tuple(filter(present, chosen.players))
    return Overlay("players", players) if players else Overlay()


def _appoint(state: RoomState, player: Player, asked: Appoint, *, racing: bool) -> None:
    staff = roles.Staff(state.casters, state.officials, _WORDING)
    staff.check_change(player.id, asked.role, racing=racing)
    if asked.role:
        staff.check_holder(player, asked.role, plays=player.id in state.members)
        lobby.readmit(state, player.id)
    for role, holders in (("caster", state.casters), ("official", state.officials)):
        if asked.role == role:
            holders[player.id] = player
        else:
            holders.pop(player.id, None)
