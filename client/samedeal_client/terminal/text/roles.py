"""What the user is in a room, besides a player."""

from samedeal_client import Client, Room


def has_hosts_rights(client: Client, room: Room) -> bool:
    state, me = room.state, client.player
    allowed = [state.host, *(each.player for each in state.officials)]
    return me is not None and me.id in allowed and not state.tournament


def hosts_without_a_seat(client: Client, room: Room) -> bool:
    me = client.player
    return me is not None and me.id == room.state.host and not (room.me or room.gone)


def staff(room: Room) -> list[str]:
    """Those who run the room, if its list of players does not show that."""
    state = room.state
    officials = ", ".join(each.name for each in state.officials)
    hosted = [f"Hosted by {state.host_name}"] * bool(state.host_name)
    return hosted + [f"Officials: {officials}"] * bool(officials)
