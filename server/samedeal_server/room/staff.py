"""A room's casters and officials, and what they decide. Each refusal comes before any change."""

from collections.abc import Container

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.chat import Appoint, Overlay, SetOverlay, Silence
from samedeal_server.room import lobby
from samedeal_server.room.journal import RoomState
from samedeal_server.room.policy import policy_of
from samedeal_server.room.step import Arrange

MOST_STAFF = 20
_MOST_SILENCED = 200


def arrange(state: RoomState, command: Arrange, *, racing: bool) -> None:
    """Raises Refused."""
    by, request, named = command.by, command.request, command.named
    if isinstance(request, SetOverlay):
        if by:
            check_overlay(state, by)
        state.overlay = read_overlay(request, state.members)
        return
    if by:
        (check_silence if isinstance(request, Silence) else check_appoint)(state, by)
    if named is None:
        raise Refused("not_found", f"There is no player {quoted(request.player)}")
    if isinstance(request, Silence):
        if by and named.id == lobby.host_of(state).id:
            raise Refused("forbidden", "The host cannot be silenced")
        state.silenced = with_silence(state.silenced, named.id, silenced=request.silenced)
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


def with_silence(players: list[str], player: str, *, silenced: bool) -> list[str]:
    others = [id for id in players if id != player]
    return [*others, player][-_MOST_SILENCED:] if silenced else others


def read_overlay(asked: SetOverlay, players: Container[str]) -> Overlay:
    """`players` are those who can be shown. Raises Refused."""
    if (asked.show == "players") != bool(asked.players):
        raise Refused("bad_request", "Give one or two `players` exactly when `show` is `players`")
    for player in asked.players:
        if player not in players:
            raise Refused("not_found", f"No player here has the id {quoted(player)}")
    return Overlay(asked.show, tuple(dict.fromkeys(asked.players)))


def _appoint(state: RoomState, player: Player, asked: Appoint, *, racing: bool) -> None:
    casts, others = asked.role == "caster", (state.casters | state.officials).keys() - {player.id}
    if racing and casts != (player.id in state.casters):
        raise Refused("forbidden", "Casters cannot be changed during a race")
    if casts and player.id in state.members:
        raise Refused("forbidden", f"{player.name} has a seat, so cannot be a caster")
    if asked.role and len(others) >= MOST_STAFF:
        raise Refused("forbidden", f"A room can have at most {MOST_STAFF} casters and officials")
    if asked.role:
        lobby.readmit(state, player.id)
    for role, holders in (("caster", state.casters), ("official", state.officials)):
        if asked.role == role:
            holders[player.id] = player
        else:
            holders.pop(player.id, None)
