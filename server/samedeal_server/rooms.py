"""Runs the rooms: gives them commands and the time, and carries out their steps."""

import asyncio
import logging
from functools import partial

from msgspec import Struct

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.replies import InRoom, Player, RoomList
from samedeal_protocol.requests import Create
from samedeal_server.clock import Clock
from samedeal_server.codes import new_id, new_room_code
from samedeal_server.committer import RETRY_MS, Committer, unavailable
from samedeal_server.dealer import Dealer
from samedeal_server.directory import Directory, Slot
from samedeal_server.limits import Limits
from samedeal_server.room.journal import SavedRoom, SaveRoom
from samedeal_server.room.lobby import host_of, open_lobby
from samedeal_server.room.room import Room
from samedeal_server.room.step import CatchUp, Command, DealCame, Step, Tick
from samedeal_server.storage.store import Store, StoreError
from samedeal_server.switchboard import Origin, Switchboard

log = logging.getLogger(__name__)

_LISTED = 100
_PHASE_ORDER = {"lobby": 0, "countdown": 1, "racing": 1, "finished": 2}


class Rooms:
    def __init__(self, store: Store, dealer: Dealer, clock: Clock, limits: Limits) -> None:
        self.directory = Directory()
        self.switchboard = Switchboard()
        self.committer = Committer(store)
        self._store = store
        self._dealer = dealer
        self._clock = clock
        self._limits = limits
        self._reloads: set[asyncio.Task[None]] = set()

    async def resume(self) -> None:
        """Replay every room that was open when the server last stopped."""
        for code in await self._store.room_codes():
            await self._load(self.directory.add(code))

    async def close(self) -> None:
        for slot in self.directory:
            slot.stop_timer()
        await self.committer.close()
        for task in self._reloads:
            task.cancel()
        await asyncio.gather(*self._reloads, return_exceptions=True)

    def create(self, host: Player, asked: Create, origin: Origin) -> None:
        """Raises Refused."""
        for slot in self.directory.of_player(host.id) if asked.key else ():
            if slot.room is None:
                raise unavailable()
            if slot.room.state.key == asked.key and host_of(slot.room.state).id == host.id:
                self._carry_out(slot, slot.room, Step(reply=InRoom(slot.code)), origin)
                return
        self.check_room_count(host)
        while self.directory.get(code := new_room_code()):
            pass
        now = self._clock.now()
        saved = SavedRoom(open_lobby(code, host, asked), [], None)
        slot = self.directory.add(code)
        slot.room = Room(saved, [host.id], self._limits, now)
        self._carry_out(slot, slot.room, slot.room.open(now), origin)

    def check_room_count(self, player: Player, joining: str | None = None) -> None:
        """Raise Refused if the player may not sit down in one more room."""
        limit = self._limits.rooms_per_player
        slots = self.directory.of_player(player.id)
        if limit is None or any(slot.code == joining for slot in slots):
            return
        if sum(1 for slot in slots if slot.room and slot.room.phase != "finished") >= limit:
            message = f"You sit in {limit} unfinished rooms already: leave one first"
            raise Refused("rate_limited", message, self._limits.abandoned_room_s * 1000)

    def listing(self) -> RoomList:
        """Public rooms: those that can be joined first, and the newest first among equals."""
        rooms = [s.room for s in self.directory if s.room and not s.room.state.options.private]
        rows = [room.summary() for room in reversed(rooms)]
        rows.sort(key=lambda row: (_PHASE_ORDER[row.phase], row.seated >= row.seats))
        return RoomList(rows[:_LISTED], len(rows))

    def submit(self, code: str, command: Command, origin: Origin | None = None) -> None:
        """Give a room a command. Its reply, even a refusal, goes to `origin` after the commit."""
        slot = self.directory.get(code)
        if slot is None or slot.room is None:
            if origin:
                missing = Refused("not_found", f"There is no room {quoted(code)}")
                self.reply(origin, unavailable() if slot else missing)
            return
        try:
            step = slot.room.handle(command, self._clock.now())
        except Exception:
            log.exception("Room %s failed, and will be read back from its journal", code)
            self._fail(code, origin)
        else:
            self._carry_out(slot, slot.room, step, origin)

    def reply(self, origin: Origin, body: Struct | Refused) -> None:
        """Answer outside any room, but still behind every write that the answer could reveal."""
        self.committer.submit((), lambda stored: origin.reply(body if stored else unavailable()))

    def _carry_out(self, slot: Slot, room: Room, step: Step, origin: Origin | None) -> None:
        if room.closed:
            self.directory.remove(slot)
        else:
            if any(isinstance(write, SaveRoom) for write in step.writes):
                self.directory.update(slot, frozenset(room.state.members), room.state.race)
            # A timer that is set too early is left alone: its Tick does no harm.
            if slot.timer is None or room.deadline < slot.due:
                slot.stop_timer()
                slot.due = room.deadline
                slot.timer = self._clock.call_at(slot.due, partial(self._tick, slot))
        self.committer.submit(step.writes, partial(self._deliver, slot.code, step, origin))
        if order := room.order:
            self.submit(slot.code, DealCame(new_id(), self._dealer.deal(order)))

    def _tick(self, slot: Slot) -> None:
        slot.timer = None
        self.submit(slot.code, Tick())

    def _deliver(self, code: str, step: Step, origin: Origin | None, stored: bool) -> None:
        if stored:
            self.switchboard.deliver(code, step, origin)
        else:
            self._fail(code, origin)

    def _fail(self, code: str, origin: Origin | None) -> None:
        """The room in memory can no longer be trusted. The journal is the truth."""
        if origin:
            origin.reply(unavailable())
        slot = self.directory.get(code)
        if slot and slot.room is None:
            return
        slot = self.directory.add(code)  # It may have closed, in a commit that was lost.
        slot.room = None
        slot.stop_timer()
        task = asyncio.create_task(self._reload(slot))
        self._reloads.add(task)
        task.add_done_callback(self._reloads.discard)

    async def _reload(self, slot: Slot) -> None:
        await self.committer.settled()
        while True:
            await asyncio.sleep(RETRY_MS / 2000)
            try:
                await self._load(slot)
                break
            except StoreError as error:
                log.error("Room %s cannot be read yet: %s", slot.code, error)
        # The failed commit may have gone through, so everybody needs the state again.
        board = self.switchboard
        peers = {peer for player in slot.members for peer in board.peers_of(player)}
        for peer in peers.union(board.watchers(slot.code)):
            who = CatchUp(peer.player.id if peer.player else None, slot.code in peer.watching)
            self.submit(slot.code, who, Origin(peer, expects_reply=False))

    async def _load(self, slot: Slot) -> None:
        try:
            if saved := await self._store.load_room(slot.code):
                online = filter(self.switchboard.online, saved.state.members)
                slot.room = Room(saved, online, self._limits, self._clock.now())
                self.directory.update(slot, frozenset(saved.state.members), saved.state.race)
        except StoreError:
            raise
        except Exception:
            log.exception("Room %s does not replay, so it stays closed", slot.code)
        if slot.room:
            self.submit(slot.code, Tick())
        else:
            self.directory.remove(slot)
