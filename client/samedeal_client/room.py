"""A room that the client sits in or watches."""

from collections.abc import Container
from typing import Literal

from samedeal_client.chat import Chat
from samedeal_client.link import Link
from samedeal_client.race import Race
from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Ok, Strength
from samedeal_protocol.messages.chat import Appoint, SetOverlay, Shown
from samedeal_protocol.messages.racing import RaceEvent
from samedeal_protocol.messages.rooms import (
    AddBot,
    Leave,
    Ready,
    Remove,
    Right,
    RoomEvent,
    SeatedPlayer,
    Start,
)


class Room:
    """Kept up to date by its client. Get one from `Client.create`, `join` or `watch`."""

    def __init__(self, link: Link, me: str | None, state: RoomEvent, muted: Container[str]) -> None:
        self.code = state.room
        self.state = state  # The latest `room` event: phase, players and options.
        self.race: Race | None = None  # The latest, from its countdown on.
        self.gone: str | None = None  # Why you are no longer in the room, once you are not.
        self.called_off = False  # It is gone because a rival left a quick match before it began.
        self.watching = 0  # How many spectators it has.
        self.chat = Chat(link, {"room": self.code}, muted)
        self._link = link
        self._me = me
        self._earlier: Race | None = None
        self._ready_after: int | None = None  # The room's `races` when you were last ready.
        self._take(state)
        self._handed_out: Race | None = self.race if state.phase == "finished" else None

    @property
    def link(self) -> str:
        """What to send to a friend."""
        return f"{self._link.address}/r/{self.code}"

    @property
    def shared_link(self) -> str:
        """The same at `Client.shared_address`, for another device."""
        return f"{self._link.shared_address}/r/{self.code}"

    @property
    def overlay_link(self) -> str:
        """The page for a stream. It shows only what the public may see."""
        return f"{self._link.shared_address}/#/overlay/{self.code}"

    @property
    def me(self) -> SeatedPlayer | None:
        """Your place here, or None if you only watch."""
        return next((player for player in self.state.players if player.id == self._me), None)

    @property
    def last_result(self) -> Race | None:
        """The latest race that you have seen the result of. It stays while a rematch is played."""
        return self.race if self.race and self.race.over else self._earlier

    @property
    def lapsed(self) -> bool:
        """Whether you were ready for the next race, and no longer are without having said so here.

        That happens when you have been away, or were dealt another race. Call `ready` to renew it.
        """
        me, between = self.me, self.state.phase in ("lobby", "finished")
        return me is not None and not me.ready and between and self._ready_after == self.state.races

    def can(self, right: Right) -> bool:
        """Whether the room would let you do this now, such as `start` or `remove`."""
        return not self.gone and right in self.state.may.of(self._me, seated=self.me is not None)

    async def ready(self, ready: bool = True) -> None:
        """Say that you are ready, or not. After a race, this asks for a rematch."""

        def answered(reply: Ok | Refused) -> None:
            if isinstance(reply, Ok) and not ready:
                self._ready_after = None

        await self._link.send(Ready(self.code, ready, self._races), answered)

    async def start(self) -> None:
        """As the host, begin with those who are seated."""
        await self._link.send(Start(self.code, self._races))

    async def add_bot(self, strength: Strength = "medium") -> None:
        """As the host, seat a house bot. A room takes one of each strength."""
        await self._link.send(AddBot(self.code, strength))

    async def remove(self, player: str, removed: bool = True) -> None:
        """As the host, keep a player or a spectator out, by id or name, or let them back in."""
        await self._link.send(Remove(self.code, player, removed))

    async def appoint(self, player: str, role: Literal["caster", "official"] | None) -> None:
        """As the host, give a player, by id or name, a role. None takes it away."""
        await self._link.send(Appoint(room=self.code, player=player, role=role))

    async def set_overlay(self, show: Shown, *players: str) -> None:
        """As a caster, the host or an official. `players` goes with the ids of one or two."""
        await self._link.send(SetOverlay(room=self.code, show=show, players=players))

    async def leave(self) -> None:
        """Give up your seat, or stop watching. In a race, your score stands.

        A host with no seat hands the room to its first player, or closes it if it has none.
        """
        try:
            await self._link.send(Leave(self.code))
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
        self._lose("You left the room")
        self._link.changes.announce()

    async def next_race(self) -> Race:
        """Wait until a race that this has not returned before has begun.

        Raises Refused if the room closes, or you are removed, first.
        """

        def fresh() -> Race | None:
            race = self.race
            return race if race and race.begun and race is not self._handed_out else None

        await self._link.changes.until(lambda: fresh() or self.gone)
        if (race := fresh()) is None:
            raise Refused("not_found", self.gone or "")
        self._handed_out = race
        return race

    @property
    def _races(self) -> int:
        # A result arrives just ahead of the room event that counts it.
        uncounted = self.race and self.race.over and self.state.phase in ("countdown", "racing")
        return self.state.races + bool(uncounted)

    def _take(self, state: RoomEvent) -> None:
        self.state, self.watching = state, state.watching
        if self.me and self.me.ready:
            self._ready_after = state.races
        if state.race is None:
            return
        race = self.race
        if race is None or race.id != state.race:
            race = self._turn_to(state.race)
        race._take_room(state)

    def _take_race_event(self, event: RaceEvent) -> None:
        race = self.race
        if event.race == self.state.last_race and (race is None or race.id != event.race):
            # Whoever arrives in the lobby of a rematch is told of the race before it.
            arriving, race = race is None, self._turn_to(event.race)
            if arriving:
                self._handed_out = race
        if race and race.id == event.race:
            race._take(event)

    def _turn_to(self, race: str) -> Race:
        self._let_go_of_race()
        self._earlier = self.last_result
        self.race = Race(self._link, self._me, race, self.state)
        return self.race

    def _lose(self, why: str, *, called_off: bool = False) -> None:
        self.gone, self.called_off = self.gone or why, self.called_off or called_off
        self._let_go_of_race()

    def _let_go_of_race(self) -> None:
        if self.race:
            self.race._out_of_reach = True
