"""A room as its `room` event and its row in the room list show it."""

from samedeal_protocol.events import Phase, RoomEvent, SeatedPlayer
from samedeal_protocol.replies import RoomSummary
from samedeal_server.base.now import Now
from samedeal_server.room import lobby
from samedeal_server.room.crowd import Crowd
from samedeal_server.room.journal import RoomState
from samedeal_server.room.policy import policy_of
from samedeal_server.room.race import Race


def summarise(state: RoomState, phase: Phase, crowd: Crowd) -> RoomSummary:
    options, host = state.options, lobby.host_of(state).name
    return RoomSummary(
        state.code, options.game, phase, host, len(state.members), options.seats, crowd.watching
    )


def describe(
    state: RoomState, phase: Phase, latest: Race | None, crowd: Crowd, now: Now
) -> RoomEvent:
    options = state.options
    race = latest if phase != "lobby" else None
    starts_in = time_left = None
    if race and phase != "finished":
        starts_in = max(0, race.starts_at - now.steady_ms)
        time_left = max(0, race.ends_at - now.steady_ms - starts_in)
    first = state.races == 0
    return RoomEvent(
        room=state.code,
        game=options.game,
        phase=phase,
        host=lobby.host_of(state).id,
        players=[
            SeatedPlayer(id, m.player.name, m.player.bot, m.ready, crowd.online(id), m.wins)
            for id, m in state.members.items()
        ],
        seats=options.seats,
        deal=options.deal,
        known_deal=race.dealt.known
        if race
        else bool(first and state.preset and state.preset.known),
        limit_s=options.limit_s,
        countdown_s=options.countdown_s,
        undo=options.undo,
        private=options.private,
        boards=options.boards,
        races=state.races,
        waiting=lobby.waiting_for(state) if phase == "lobby" else None,
        race=race.id if race else None,
        commitment=race.commitment if race else None,
        starts_in_ms=starts_in,
        time_left_ms=time_left,
        grade=race.dealt.deal.grade if race else options.grade,
        daily=options.daily,
        quick=options.quick,
        rated=race.rated if race else policy_of(state).rated,
        watching=crowd.watching,
    )
