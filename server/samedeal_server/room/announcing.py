"""Tells everybody in a room how it stands: its state, its audience, and who is away."""

from samedeal_protocol.messages.rooms import AudienceEvent, GoneEvent
from samedeal_protocol.messages.unions import Event
from samedeal_server.base.now import Now
from samedeal_server.room import chat, description, lobby
from samedeal_server.room.contents import Contents
from samedeal_server.room.journal import DropRoom, SaveRoom
from samedeal_server.room.policy import policy_of
from samedeal_server.room.step import CatchUp, FetchDeal, Send, Step

# A heat's players all come at once and all go at once. Past so many seats, they share an event.
_FEW_SEATS = 8


def save(room: Contents, now: Now, step: Step, *, may_wait: bool = False) -> None:
    """Store the room's state, which has changed, and announce it."""
    step.writes.append(SaveRoom.of(room.state))
    step.saved = True
    if room.wants_deal:
        step.jobs += (FetchDeal(),)
    announce(room, now, step, may_wait=may_wait)


def announce(room: Contents, now: Now, step: Step, *, may_wait: bool = False) -> None:
    """Tell of a change that somebody made, or that a race did."""
    room.changed_at = now.steady_ms
    note_absences(room, now)
    if may_wait and room.state.options.seats > _FEW_SEATS and policy_of(room.state).fixed_seats:
        room.crowd.tell_soon(now)
    else:
        tell_state(room, now, step)


def close(room: Contents, message: str, step: Step, *, called_off: bool = False) -> None:
    room.closed = True
    step.writes.append(DropRoom(room.state.code))
    tell_all(room, GoneEvent(room.state.code, "closed", message, called_off), step)


def farewell(room: Contents, player: str, reason: str, message: str) -> Send:
    """It also stops the player's connections from watching."""
    return Send(GoneEvent(room.state.code, reason, message), (player,))


def catch_up(room: Contents, who: CatchUp, now: Now, step: Step) -> None:
    room.crowd.watched |= who.watching
    race = room.latest.catch_up(who.player, watching=who.watching) if room.latest else ()
    if room.running and who.player in room.state.members:
        step.for_asker += tuple(room.round_call())
    # A daily's ghosts are for its player to race.
    spared = policy_of(room.state).kind == "daily" and who.player not in room.state.members
    step.for_asker += (description.describe(room, now), *(() if spared else room.ghosts()), *race)
    step.for_asker += tuple(chat.so_far(room, who.player))


def tell_all(room: Contents, event: Event, step: Step) -> None:
    step.sends.append(Send(event, tuple(room.state.members), watchers=True))


def tell_crowd(room: Contents, now: Now, step: Step) -> None:
    """Tell what has waited: who has come and gone, and how many watch."""
    crowd = room.crowd
    crowd.due = None
    if crowd.stale and not room.closed:
        tell_state(room, now, step)
    if crowd.told != crowd.watching:
        crowd.told = crowd.watching
        tell_all(room, AudienceEvent(room.state.code, crowd.watching), step)


def note_absences(room: Contents, now: Now) -> None:
    offline = [player for player in room.state.members if not room.crowd.online(player)]
    if room.state.host and not room.crowd.watching:  # A host with no seat is there by watching.
        offline.append(room.state.host.id)
    room.crowd.absences.update(offline, now)
    room.anybody_offline = bool(offline)


def tell_absences(room: Contents, now: Now, step: Step, *, changed: bool = False) -> None:
    """Tell who has gone away and what follows from that, and pass on the host's role."""
    absences = room.crowd.absences
    if absences.away and lobby.pass_host_role(room.state, absences.away, room.crowd.online):
        save(room, now, step)
    elif changed or room.claimable != room.told_claimable:
        tell_state(room, now, step)


def tell_state(room: Contents, now: Now, step: Step) -> None:
    """Unlike `announce`, this is no sign of life, so the room goes on idling."""
    room.told_claimable, room.crowd.stale = room.claimable, False
    tell_all(room, description.describe(room, now), step)
