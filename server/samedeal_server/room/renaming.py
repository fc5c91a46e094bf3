"""Keeps the names in a room up to date. A banned or deleted player has none there."""

from msgspec.structs import replace

from samedeal_server.base.now import Now
from samedeal_server.room import announcing, chat, lobby
from samedeal_server.room.contents import Contents
from samedeal_server.room.step import Changed, Step


def rename(room: Contents, change: Changed) -> bool:
    """Returns whether the room's state had that player otherwise."""
    player = replace(change.player, name="") if change.ousted else change.player
    if room.latest and player.id in room.latest.race.entrants:
        room.latest.race.entrants[player.id] = player
    chat.rename(room, player)
    return lobby.rename(room.state, player)


def take_new_name(room: Contents, change: Changed, now: Now, step: Step) -> None:
    latest, ghosts, player = room.latest, room.ghosts(), change.player.id
    entrant = latest.race.entrants.get(player) if latest else None
    # Whoever is about to be unseated is not first shown in their seat without a name.
    if rename(room, change) and not (change.ousted and player in room.state.members):
        announcing.save(room, now, step)
    if latest and latest.race.entrants.get(player) != entrant:
        if room.running:
            latest.broadcast.row_changed(player, step)
        elif change.ousted or player not in room.state.members:  # No `room` event names them.
            announcing.tell_all(room, latest.race.result(), step)
    for event in room.ghosts():
        if event not in ghosts:
            announcing.tell_all(room, event, step)
