"""What is said in a room or a tournament."""

from collections.abc import Container
from typing import TypedDict

from samedeal_client.link import Link
from samedeal_protocol.messages.chat import SaidEvent, Say, Silence
from samedeal_protocol.messages.moderation import Report

_KEPT_LINES = 200


class Place(TypedDict, total=False):
    room: str
    tournament: str


class Chat:
    """Kept up to date by its client. Get one from `Room.chat` or `Tournament.chat`."""

    def __init__(self, link: Link, place: Place, muted: Container[str]) -> None:
        self._link = link
        self._place = place
        self._muted = muted
        self._lines: dict[int, SaidEvent] = {}

    @property
    def lines(self) -> list[SaidEvent]:
        """The latest, oldest first, but none by a muted player. A held one can fill a gap later."""
        lines = (self._lines[number] for number in sorted(self._lines))
        return [line for line in lines if line.player not in self._muted]

    async def say(self, text: str) -> None:
        """It is never resent. If the connection is down or drops, this raises ConnectionFailed."""
        await self._link.send(Say(text=text, **self._place), once=True)

    async def emote(self, emote: str) -> None:
        """As `say`, with one of the server's `emotes`, such as `good_luck`."""
        await self._link.send(Say(emote=emote, **self._place), once=True)

    async def silence(self, player: str, silenced: bool = True) -> None:
        """As the host or an official, stop a player from speaking here, or let them again."""
        await self._link.send(Silence(player=player, silenced=silenced, **self._place))

    async def report(self, player: str, reason: str = "") -> None:
        """Show the moderators what a player, by id or name, has said here."""
        await self._link.send(Report(player, reason=reason, **self._place))

    def _take(self, line: SaidEvent) -> None:
        self._lines[line.number] = line
        if len(self._lines) > _KEPT_LINES:
            del self._lines[min(self._lines)]
