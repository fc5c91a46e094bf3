"""Reading rooms back from the journal: at a start, and when one in memory cannot be trusted."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from samedeal_protocol.messages.rooms import GoneEvent
from samedeal_server.base.refusals import RETRY_MS
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Recipient
from samedeal_server.hosting.attendance_check import AttendanceCheck
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Directory, Slot
from samedeal_server.hosting.opener import Opener
from samedeal_server.hosting.runner import Runner
from samedeal_server.room import lobby
from samedeal_server.room.room import Room
from samedeal_server.room.step import Changed, Send
from samedeal_server.storage.races.rooms import PackedRoom, RoomStore

log = logging.getLogger(__name__)

# A room that fails this often by itself would go on failing, so it is set aside.
_FAULTS_ALLOWED = 3


@dataclass(eq=False)
class Recovery:
    store: RoomStore
    directory: Directory
    committer: Committer
    runner: Runner
    opener: Opener
    fanout: Fanout
    attendance_check: AttendanceCheck
    # In a cluster, this is told of each room that was looked up, and whether it is this node's.
    on_loaded: Callable[[Slot, bool], None] | None = None
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def keep_reloading(self) -> None:
        """Read back each room that is distrusted, for as long as the server runs."""
        while True:
            await self.directory.wait_for_distrusted()
            await asyncio.sleep(RETRY_MS / 2000)  # It is back by the time that clients try again.
            codes = self.directory.distrusted()
            await self.committer.settled()
            await self.load(codes)

    async def load(self, codes: Sequence[str]) -> None:
        """Raises StoreError, and can then be called again."""
        for some in self.store.batches(codes):
            async with self._turn:  # Without the lock, an earlier reading could undo a later one.
                slots = [self.directory.add(code) for code in some]
                await self._load([slot for slot in slots if slot.room is None])
        await self.attendance_check.tell_rooms(self.runner, codes)

    async def _load(self, slots: list[Slot]) -> None:
        packed = await self.store.load([slot.code for slot in slots])
        foreign = {code for code, room in packed.items() if not room.ours}
        replayed = {}
        for slot in (slot for slot in slots if slot.code not in foreign):
            replayed[slot] = await self._replay(slot, packed.get(slot.code))
            await asyncio.sleep(0)  # Other rooms may be in play.
        named = {player for room in replayed.values() if room for player in room.named}
        accounts = await self.store.accounts(list(named))
        for slot, room in replayed.items():
            if room is None and slot.code in packed:
                await self.store.set_aside(slot.code)
        for slot in slots:
            if self.directory.get(slot.code) is not slot or slot.room is not None:
                continue
            if self.on_loaded:
                self.on_loaded(slot, slot.code not in foreign)
            if slot.code in foreign:
                self.runner.drop(slot)
            elif room := replayed[slot]:
                self._resume(slot, room, accounts)
            else:
                self._give_up(slot, broken=slot.code in packed)

    async def _replay(self, slot: Slot, packed: PackedRoom | None) -> Room | None:
        if packed is None:
            return None
        if slot.faults >= _FAULTS_ALLOWED:
            log.error("Room %s keeps failing, so it is set aside", slot.code)
            return None
        try:
            return await self.opener.rebuild(slot, packed.unpack())
        except Exception:
            log.exception("Room %s does not replay, so it is set aside", slot.code)
            return None

    def _give_up(self, slot: Slot, *, broken: bool) -> None:
        players = tuple(slot.members | slot.unseated)
        self.runner.drop(slot)
        message = "The room closed after a fault" if broken else "The room has closed"
        gone = Send(GoneEvent(slot.code, "closed", message), players, watchers=True)
        self.runner.send(slot.code, gone)

    def _resume(self, slot: Slot, room: Room, accounts: dict[str, Changed]) -> None:
        """A failed commit may have gone through, so everybody needs the state again."""
        code, members = slot.code, frozenset(lobby.people(room.state))
        missing, slot.unseated = tuple((slot.members | slot.unseated) - members), frozenset()
        gone = Send(GoneEvent(code, "removed", "You are no longer in the room"), missing)
        self.runner.send(code, gone)
        self.opener.install(slot, room)
        self.directory.update(slot, members, room.state.race)
        if self.runner.resume(slot, room, [accounts[id] for id in room.named if id in accounts]):
            for peer, catch_up in self.fanout.catch_ups(code, members):
                self.runner.submit(code, catch_up, Recipient(peer))
