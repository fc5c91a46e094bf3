"""The typed commands of chat and casting. On the full screen, each follows a slash."""

import re
from collections.abc import Awaitable

from samedeal_client import ConnectionFailed, Refused, Room
from samedeal_client.terminal.text.conversation import Conversation, emote_words
from samedeal_protocol.errors import quoted

HELP = (
    ("say TEXT", "say it; emote good luck sends an emote, and emote lists them"),
    ("mute NAME", "hide a player's lines on this device; unmute NAME shows them"),
    ("report NAME", "show a player's lines to the moderators; add : and a reason"),
    ("silence NAME", "as host or official, stop a player's chat; unsilence NAME"),
    ("remove NAME", "as host, keep a player or spectator out; readmit NAME"),
    ("caster NAME", "as host, appoint one; also official NAME and dismiss NAME"),
    ("overlay", "show a stream's link; add leader, table, NAME or NAME, NAME"),
)
COMMANDS = (
    "say",
    "emote",
    "mute",
    "unmute",
    "report",
    "silence",
    "unsilence",
    "remove",
    "readmit",
    "caster",
    "official",
    "dismiss",
    "overlay",
)


def help_lines(slash: str = "") -> list[str]:
    return [f"{slash}{command:<14}{meaning}" for command, meaning in HELP]


async def obey(talk: Conversation, command: str, rest: str) -> list[str]:
    """Returns what to tell the user. Raises SamedealError."""
    place, rest = talk.place, rest.strip()
    if command not in COMMANDS:
        raise Refused("bad_request", f"There is no command {quoted(command)}: try /help")
    if command == "overlay":
        return await _overlay(talk, rest)
    if talk.client.player is None and command not in ("mute", "unmute"):
        raise Refused("unauthorized", "That needs a name: watch with --name")
    if command == "emote":
        return await _emote(talk, rest)
    if not rest:
        missing = "your words" if command == "say" else "a player's name"
        raise Refused("bad_request", f"Add {missing} after {command}")
    match command:
        case "say":
            await _speak(place.chat.say(rest))
            return []
        case "mute" | "unmute":
            return [await _mute(talk, rest, muted=command == "mute")]
        case "report":
            return [await _report(talk, rest)]
        case "silence" | "unsilence":
            await place.chat.silence(rest, command == "silence")
            return [f"{rest} {'is silenced' if command == 'silence' else 'can speak again'}."]
        case "remove" | "readmit":
            return [await _remove(talk, rest, removed=command == "remove")]
        case "caster":
            await place.appoint(rest, "caster")
            return [f"{rest} is a caster, and sees every board live."]
        case "official":
            await place.appoint(rest, "official")
            return [f"{rest} is an official."]
        case _:
            await place.appoint(rest, None)
            return [f"{rest} has no role here now."]


async def _speak(saying: Awaitable[None]) -> None:
    """The client goes on reconnecting, so a line that was lost must not end the command."""
    try:
        await saying
    except ConnectionFailed as failure:
        raise Refused("unavailable", str(failure)) from failure


async def _emote(talk: Conversation, typed: str) -> list[str]:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text.casefold())

    choices = f"The emotes are: {' '.join(map(emote_words, talk.emotes))}"
    if not typed:
        return [choices]
    emote = next((each for each in talk.emotes if letters(each) == letters(typed)), None)
    if emote is None:
        known = ", ".join(each.replace("_", " ") for each in talk.emotes)
        raise Refused("bad_request", f"There is no emote {quoted(typed)}: try {known}")
    await _speak(talk.place.chat.emote(emote))
    return []


async def _mute(talk: Conversation, name: str, *, muted: bool) -> str:
    client, id = talk.client, await _id_of(talk, name)
    if client.player and id == client.player.id:
        raise Refused("bad_request", "That is you")
    (client.muted.add if muted else client.muted.discard)(id)
    return f"{name} is {'muted on this device' if muted else 'no longer muted'}."


async def _remove(talk: Conversation, name: str, *, removed: bool) -> str:
    room = talk.place
    if not isinstance(room, Room):
        raise Refused("bad_request", "That is for a room: a tournament's officials disqualify")
    id = await _id_of(talk, name)
    if not removed and room.can("remove") and all(each.player != id for each in room.state.removed):
        raise Refused("not_found", f"{name} has not been removed")
    await room.remove(id, removed)
    return f"{name} {'is removed' if removed else 'can come in again'}."


async def _report(talk: Conversation, typed: str) -> str:
    """A name can hold a colon too, so the longest that is known here comes first."""
    cuts = [len(typed), *(n for n in reversed(range(len(typed))) if typed[n] == ":")]
    cut = next((n for n in cuts if _known(talk, typed[:n])), cuts[-1])
    name, reason = typed[:cut].strip(), typed[cut + 1 :].strip()
    id, room = await _id_of(talk, name), talk.room
    spoke_in_room = room and any(each.player == id for each in room.chat.lines)
    await (room if room and spoke_in_room else talk.place).chat.report(id, reason)
    return f"The moderators have your report of what {name} said."


async def _overlay(talk: Conversation, typed: str) -> list[str]:
    place, word = talk.place, typed.casefold()
    if not typed:
        return [f"{talk.overlay}. Add this page to your stream:", place.overlay_link]
    if word in ("leader", "table"):
        await place.set_overlay("leader" if word == "leader" else "table")
        return []
    names = [typed] if _known(talk, typed) else typed.split(",", 1)
    await place.set_overlay("players", *[await _id_of(talk, name.strip()) for name in names])
    return []


def _known(talk: Conversation, name: str) -> str | None:
    wanted = name.strip().casefold()
    return next((id for id, each in talk.names().items() if each.casefold() == wanted), None)


async def _id_of(talk: Conversation, name: str) -> str:
    return _known(talk, name) or (await talk.client.profile(name)).player
