"""What the user is in a room, besides a player."""

from samedeal_client import Client, Room
from samedeal_client.terminal.text.wording import NAMELESS


def hosts_without_a_seat(client: Client, room: Room) -> bool:
    me = client.player
    return me is not None and me.id == room.state.host and not (room.me or room.gone)


def staff(room: Room) -> list[str]:
    """Those who run the room, if its list of players does not show that."""
    state = room.state
    officials = ", ".join(each.name for each in state.officials)
    lines = [f"Hosted by {state.host_name}"] if state.host_name else []
    return [*lines, f"Officials: {officials}"] if officials else lines


def removed(room: Room) -> str:
    """Those who are kept out, for whoever can let them back in. It can be empty."""
    names = ", ".join(each.name or NAMELESS for each in room.state.removed)
    return f"Removed: {names}" if names and room.can("remove") else ""
