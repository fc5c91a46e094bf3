"""Runs this server's rooms: gives them commands and the time, and carries out their steps."""

import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct

from samedeal_protocol.errors import Refused, quoted
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import new_room_code
from samedeal_server.base.limits import Limits
from samedeal_server.base.meters import Meters
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import InternalCaller, Origin
from samedeal_server.hosting.committer import Committer, unavailable
from samedeal_server.hosting.directory import Directory, Slot
from samedeal_server.hosting.recovery import Recovery
from samedeal_server.room import lobby
from samedeal_server.room.journal import RoomState, SavedRoom, SaveRoom, Sit
from samedeal_server.room.room import Room
from samedeal_server.room.step import HERE, Ask, Command, Job, Step, Tick
from samedeal_server.storage.database import Transaction
from samedeal_server.storage.store import Store

log = logging.getLogger(__name__)


class Runner:
    def __init__(
        self, store: Store, clock: Clock, limits: Limits, tasks: Tasks, meters: Meters
    ) -> None:
        self.store = store
        self.clock = clock
        self.tasks = tasks  # A room's own are in the group of its code.
        self.directory = Directory()
        self.fanout = Fanout(meters)
        self.recovery = Recovery(self)
        self.committer = Committer(store, meters, self.recovery.blame)
        self.run_errand: Callable[[str, Job], None] = lambda code, job: None
        # A cluster also delivers to other nodes.
        self.deliver: Callable[[str, Step, Origin | None], None] = self.fanout.deliver
        self._limits = limits
        # The `time.monotonic` until which its rooms are surely its own. A cluster sets it.
        self.valid_until = math.inf

    async def close(self) -> None:
        self.valid_until = -math.inf
        for slot in self.directory:
            slot.stop_timers()
        await self.committer.close()

    def get(self, code: str) -> Room | None:
        slot = self.directory.get(code)
        return slot.room if slot else None

    def free_code(self) -> str:
        """Raises Refused if the server holds as many rooms as it may."""
        if self._limits.rooms is not None and len(self.directory) >= self._limits.rooms:
            raise Refused("rate_limited", "This server has no space for another room", 10_000)
        while self.directory.get(code := new_room_code()):
            pass
        return code

    def open(self, state: RoomState, origin: Origin | None, reply: Struct | None = None) -> None:
        slot = self.directory.add(state.code)
        room = self.build(slot, SavedRoom(state, [], None))
        self.install(slot, room)
        step = room.open(self.clock.now())
        step.reply = reply or step.reply
        self.carry_out(slot, room, step, origin)

    async def found(
        self,
        state: RoomState,
        claim: Callable[[Transaction], Awaitable[bool]],
        origin: Origin | None = None,
        reply: Struct | None = None,
    ) -> bool:
        """Open a room only if `claim` succeeds, in the transaction that stores it."""
        slot = self.directory.add(state.code)
        seats = [Sit(player, state.code, True) for player in lobby.people(state)]
        try:
            granted = await self.store.rooms.found([SaveRoom.of(state), *seats], claim)
        except BaseException:
            self.recovery.distrust(state.code)
            raise
        if not granted:
            self.drop(slot)
        elif self.directory.get(state.code) is slot and slot.room is None:
            self.open(state, origin, reply)
        else:
            raise unavailable()
        return granted

    def build(self, slot: Slot, saved: SavedRoom) -> Room:
        race, starts_at = slot.started or (None, None)
        known_start = starts_at if race == saved.state.race else None
        return Room(saved, self._limits, self.clock.now(), known_start)

    def install(self, slot: Slot, room: Room) -> None:
        for player in room.state.members:
            room.crowd.mark(player, HERE, online=bool(self.fanout.peers_of(player)))
        if watchers := self.fanout.watchers(slot.code):
            room.crowd.count(HERE, len(watchers), self.clock.now())
        slot.room = room

    def drop(self, slot: Slot) -> None:
        if self.directory.get(slot.code) is slot:
            self.directory.remove(slot)
        self.tasks.cancel(slot.code)

    def submit(self, code: str, command: Command, origin: Origin | None = None) -> None:
        """Give a room a command. Its reply, even a refusal, goes to `origin` after the commit."""
        slot = self.directory.get(code)
        if slot is None or slot.room is None or time.monotonic() >= self.valid_until:
            if origin:
                missing = Refused("not_found", f"There is no room {quoted(code)}")
                self.reply(origin, unavailable() if slot else missing)
            return
        try:
            step = slot.room.handle(command, self.clock.now())
        except Exception:
            log.exception("Room %s failed, and will be read back from its journal", code)
            if not isinstance(command, Ask):  # Or one player could close a room on the others.
                self.recovery.blame(code)
            self._fail(code, None, origin)
        else:
            self.carry_out(slot, slot.room, step, origin)

    async def ask(self, code: str, ask: Ask) -> Struct:
        """For the server's own use. Raises Refused."""
        origin = InternalCaller()
        self.submit(code, ask, origin)
        if isinstance(answer := await origin.answer, Refused):
            raise answer
        return answer

    def reply(self, origin: Origin, body: Struct | Refused, *, certain: bool = False) -> None:
        """Answer outside any room, but still behind every write that the answer could reveal.

        It becomes `unavailable` if one of those fails, unless it is `certain`: stored already.
        """
        self.committer.submit(
            None, (), lambda stored: origin.reply(body if stored or certain else unavailable())
        )

    def carry_out(self, slot: Slot, room: Room, step: Step, origin: Origin | None) -> None:
        code = slot.code
        if step.saved or room.closed:
            members = frozenset(() if room.closed else lobby.people(room.state))
            step.writes += [Sit(p, code, p in members) for p in members ^ slot.members]
            self.directory.update(slot, members, room.state.race)
        if room.closed:
            self.drop(slot)
        elif not slot.timers or room.deadline < slot.timers[-1][0]:
            # Setting timers is dear, so those for other times are left: a Tick does no harm.
            due = room.deadline
            slot.timers.append((due, self.clock.call_at(due, partial(self._tick, slot, due))))
        self.committer.submit(code, step.writes, self._deliver, code, step, origin)
        for job in step.jobs:
            self.run_errand(code, job)

    def _tick(self, slot: Slot, due: int) -> None:
        slot.timers = [timer for timer in slot.timers if timer[0] != due]
        self.submit(slot.code, Tick())

    def _deliver(self, stored: bool, code: str, step: Step, origin: Origin | None) -> None:
        if stored:
            self.deliver(code, step, origin)
        else:
            self._fail(code, step, origin)

    def _fail(self, code: str, step: Step | None, origin: Origin | None) -> None:
        if origin:
            origin.reply(unavailable())
        rising = [w.player for w in step.writes if isinstance(w, Sit)] if step else []
        self.recovery.distrust(code, rising)
