"""A room's chat. Whoever is in play is sent no new line but their own and rivals' emotes."""

from contextlib import suppress

from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Ok, Player
from samedeal_protocol.messages.chat import SaidEvent
from samedeal_protocol.messages.unions import Event
from samedeal_server.base.now import Now
from samedeal_server.room import lobby
from samedeal_server.room.contents import Contents
from samedeal_server.room.journal import KEPT_LINES, LINES_FOR_A_NEWCOMER, AddLine, Line, RoomState
from samedeal_server.room.policy import policy_of
from samedeal_server.room.step import Send, Speak, Step


def check_hear(state: RoomState, player: str | None) -> None:
    lobby.require_not_removed(state, player)
    if policy_of(state).closed_chat and not (player in state.members or player in state.casters):
        raise Refused("forbidden", "The chat of a club's round is only for its players and casters")


def check_speak(state: RoomState, player: str, *, text: bool) -> None:
    check_hear(state, player)
    if player in state.silenced:
        raise Refused("forbidden", "You have been silenced here")
    if text and (why := policy_of(state).no_text):
        raise Refused("forbidden", why)


def say(room: Contents, said: Speak, now: Now, step: Step) -> None:
    """Raises Refused."""
    state, player = room.state, said.player
    check_speak(state, player.id, text=said.text is not None)
    if not (said.watching or player.id in state.members):
        raise Refused("forbidden", f"Join or watch room {state.code} before you speak in it")
    send_missed(room, step)
    race, held_in = room.running.race if room.running else None, None
    if race and not (said.emote and player.id in race.seats):
        held_in, room.missing_lines = race.id, room.in_play
    room.lines_said += 1
    line = Line(
        number=room.lines_said,
        at=said.at,
        player=player,
        text=said.text,
        emote=said.emote,
        held_in=held_in,
    )
    room.lines = [*room.lines, line][-KEPT_LINES:]
    if player.id in state.members:
        room.changed_at = now.steady_ms
    barred = frozenset(state.removed) | (room.in_play - {player.id} if held_in else frozenset())
    hearers = tuple(member for member in state.members if member not in barred)
    step.writes.append(AddLine(state.code, line))
    if policy_of(state).closed_chat:
        step.sends.append(Send(_event(room, line), hearers, casters=tuple(state.casters)))
    else:
        step.sends.append(Send(_event(room, line), hearers, watchers=True, barred=barred))
    step.reply = Ok()


def send_missed(room: Contents, step: Step) -> None:
    """Give the lines that were held from them to those whose seats have just ended."""
    waited, in_play = room.missing_lines, room.in_play
    if not waited or waited is in_play:
        return
    room.missing_lines = in_play
    if ended := tuple(player for player in waited - in_play if player in room.state.members):
        for line in room.lines:
            if hearers := tuple(player for player in ended if _is_held(room, line, player)):
                step.sends.append(Send(_event(room, line), hearers))


def so_far(room: Contents, player: str | None) -> list[Event]:
    """The lines for a connection that has just come."""
    with suppress(Refused):
        check_hear(room.state, player)
        in_play = player in room.in_play
        lines = [line for line in room.lines if not (in_play and _is_held(room, line, player))]
        return [_event(room, line) for line in lines[-LINES_FOR_A_NEWCOMER:]]
    return []


def rename(room: Contents, player: Player) -> None:
    room.lines = [
        replace(line, player=player) if line.player.id == player.id else line for line in room.lines
    ]


def erase(room: Contents, player: str) -> None:
    """The player was banned or deleted, and the store has dropped their lines."""
    room.lines = [line for line in room.lines if line.player.id != player]


def _is_held(room: Contents, line: Line, player: str | None) -> bool:
    """Whether the line waits for as long as the player is in play in the room's latest race."""
    return line.held_in == room.state.race and line.player.id != player


def _event(room: Contents, line: Line) -> SaidEvent:
    return SaidEvent(
        room=room.state.code,
        number=line.number,
        at=line.at,
        player=line.player.id,
        name=line.player.name,
        text=line.text,
        emote=line.emote,
    )
