"""Brings rooms into memory: new ones, and those that were read back."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import new_room_code
from samedeal_server.base.limits import Limits
from samedeal_server.base.refusals import unavailable
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Origin
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory, Slot
from samedeal_server.hosting.runner import Runner
from samedeal_server.room import lobby
from samedeal_server.room.journal import (
    ClaimAttempt,
    NewAttempt,
    RoomState,
    SavedRoom,
    SaveRoom,
    Sit,
)
from samedeal_server.room.room import Room
from samedeal_server.room.step import HERE
from samedeal_server.storage.engines.database import Transaction
from samedeal_server.storage.races.rooms import RoomStore


@dataclass(eq=False)
class Opener:
    store: RoomStore
    directory: Directory
    committer: Committer
    runner: Runner
    fanout: Fanout
    clock: Clock
    limits: Limits

    def free_code(self, *, practice: bool = False) -> str:
        """Raises Refused if the server holds as many such rooms as it may.

        Practice games are kept for long, so they are counted apart and never crowd out a race.
        """
        kept = len(self.directory.practice)
        held = kept if practice else len(self.directory) - kept
        if self.limits.rooms is not None and held >= self.limits.rooms:
            raise Refused("rate_limited", "This server has no space for another room", 10_000)
        while self.directory.get(code := new_room_code()):
            pass
        return code

    def require_space_for_bots(self) -> None:
        """Raises Refused if house bots sit in as many rooms as they may."""
        limit, slots = self.limits.rooms_with_bots, self.directory
        if limit is not None and len(slots) >= limit:
            with_bots = sum(len(s.room.state.members) > len(s.members) for s in slots if s.room)
            if with_bots >= limit:
                raise Refused("rate_limited", "The house bots are all busy", 10_000)

    def open(self, state: RoomState, origin: Origin | None, reply: Struct | None = None) -> None:
        """Open a new room. Once that is stored, `origin` gets `reply` or else the room's code."""
        slot = self.directory.add(state.code)
        room = Room(state, self.limits, self.clock.now())
        self.install(slot, room)
        step = room.open(self.clock.now())
        step.reply = reply or step.reply
        self.runner.carry_out(slot, room, step, origin)
        missed, slot.missed = slot.missed or {}, None
        for change in missed.values():
            if change.player.id in room.named:
                self.runner.submit(state.code, change)

    async def open_if(
        self,
        state: RoomState,
        claim: Callable[[Transaction], Awaitable[bool]],
        origin: Origin | None = None,
        reply: Struct | None = None,
    ) -> bool:
        """Open a room only if `claim` succeeds, in the transaction that stores it."""
        return await self._open_once(state, partial(self.store.add_if, claim=claim), origin, reply)

    async def open_attempt(
        self, state: RoomState, attempt: NewAttempt, origin: Origin, reply: Struct
    ) -> bool:
        """Open a daily's room only if the attempt is granted. It shares the commit of the moves."""

        async def claim(room: list[SaveRoom | Sit]) -> bool:
            receipt = await self.committer.store(state.code, [ClaimAttempt(attempt, room)])
            if receipt is None:
                raise unavailable()
            return attempt.race in receipt.attempts

        return await self._open_once(state, claim, origin, reply)

    def reserve(self) -> Slot:
        """Hold a code for a room that the caller will store. Raises Refused as `free_code` does."""
        return self._hold(self.free_code())

    def open_reserved(
        self,
        slot: Slot,
        state: RoomState,
        origin: Origin | None = None,
        reply: Struct | None = None,
    ) -> bool:
        """Open a room that has been stored. Returns False if this server has given it up since."""
        if ours := self.directory.get(state.code) is slot and slot.room is None:
            self.open(state, origin, reply)
        return ours

    def abandon(self, slot: Slot) -> None:
        """The room may or may not have been stored. It is read back if it was, and else dropped."""
        slot.missed = None
        self.runner.distrust(slot.code)

    async def rebuild(self, slot: Slot, saved: SavedRoom) -> Room:
        """Replay a stored room. Other rooms go on playing meanwhile."""
        race, starts = slot.started or (None, None)
        now = self.clock.now()
        room = Room(saved.state, self.limits, now)
        for _ in room.read_back(saved, now, starts if race == saved.state.race else None):
            await asyncio.sleep(0)
        return room

    def install(self, slot: Slot, room: Room) -> None:
        """Put the room in its slot, and tell it who is connected here."""
        for player in room.state.members:
            room.crowd.mark(player, HERE, online=bool(self.fanout.peers_of(player)))
        if watching := self.fanout.audience(slot.code):
            room.crowd.count(HERE, watching, self.clock.now())
        if room.state.options.practice:
            self.directory.practice.add(slot.code)
        slot.room = room

    def _hold(self, code: str) -> Slot:
        slot = self.directory.add(code)
        slot.missed = {}
        return slot

    async def _open_once(
        self,
        state: RoomState,
        store: Callable[[list[SaveRoom | Sit]], Awaitable[bool]],
        origin: Origin | None,
        reply: Struct | None,
    ) -> bool:
        """Open the room once `store` has stored it. Returns False if that declined to."""
        slot = self._hold(state.code)
        try:
            granted = await store(lobby.first_writes(state))
        except BaseException:
            self.abandon(slot)
            raise
        if not granted:
            self.runner.drop(slot)
        elif not self.open_reserved(slot, state, origin, reply):
            raise unavailable()
        return granted
