"""Reading rooms back from the journal: at a start, and when one in memory cannot be trusted."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from samedeal_protocol.events import GoneEvent
from samedeal_protocol.replies import Player
from samedeal_server.delivery.peers import Recipient
from samedeal_server.hosting.committer import RETRY_MS
from samedeal_server.hosting.directory import Slot
from samedeal_server.room import lobby
from samedeal_server.room.room import Room
from samedeal_server.room.step import CatchUp, Send, Step
from samedeal_server.storage.database import chunks
from samedeal_server.storage.rooms import PackedRoom

if TYPE_CHECKING:
    from samedeal_server.hosting.runner import Runner

log = logging.getLogger(__name__)

# A room that fails this often by itself would go on failing, so it is set aside.
_FAULTS_ALLOWED = 3


class Recovery:
    def __init__(self, rooms: "Runner") -> None:
        # For a cluster: told of each room that was looked up, and whether it is this node's.
        self.on_loaded: Callable[[Slot, bool], None] = lambda slot, ours: None
        self._turn = asyncio.Lock()
        self._rooms = rooms
        self._stale: set[str] = set()

    def blame(self, code: str) -> None:
        self._rooms.directory.add(code).faults += 1

    def distrust(self, code: str, unseated: Iterable[str] = ()) -> None:
        """Until it has been read back, the room answers `unavailable`."""
        slot = self._rooms.directory.add(code)  # It may have closed, in a commit that was lost.
        if slot.room and slot.room.latest:
            slot.started = slot.room.latest.race.id, slot.room.latest.race.starts_at
        slot.unseated = slot.unseated.union(unseated)
        slot.room = None
        slot.stop_timers()
        self._stale.add(code)
        self._rooms.tasks.cancel(code)
        self._rooms.tasks.start(self, "Reading rooms back", self._reload)

    async def load(self, codes: Sequence[str]) -> None:
        """Raises StoreError, and can then be called again."""
        for some in chunks(codes, self._rooms.store.db.rooms_at_once):
            async with self._turn:  # Or an earlier reading could undo a later one.
                slots = [self._rooms.directory.add(code) for code in some]
                await self._load([slot for slot in slots if slot.room is None])

    async def _load(self, slots: list[Slot]) -> None:
        rooms = self._rooms
        packed = await rooms.store.rooms.load([slot.code for slot in slots])
        foreign = {code for code, room in packed.items() if not room.ours}
        replayed = {}
        for slot in (slot for slot in slots if slot.code not in foreign):
            replayed[slot] = self._replay(slot, packed.get(slot.code))
            await asyncio.sleep(0)  # Other rooms may be in play.
        shown = [player for room in replayed.values() if room for player in _shown_in(room)]
        names = await rooms.store.rooms.names([player.id for player in shown])
        for slot, room in replayed.items():
            if room is None and slot.code in packed:
                await rooms.store.rooms.set_aside(slot.code)
        for slot in slots:
            if rooms.directory.get(slot.code) is slot and slot.room is None:
                self.on_loaded(slot, slot.code not in foreign)
                if slot.code in foreign:
                    rooms.drop(slot)
                else:
                    self._resume(slot, replayed[slot], names, broken=slot.code in packed)

    async def _reload(self) -> None:
        await asyncio.sleep(RETRY_MS / 2000)
        self._stale = {code for code in self._stale if self._awaited(code)}
        codes = sorted(self._stale)
        await self._rooms.committer.settled()
        await self.load(codes)

    def _awaited(self, code: str) -> bool:
        slot = self._rooms.directory.get(code)
        return slot is not None and slot.room is None

    def _replay(self, slot: Slot, packed: PackedRoom | None) -> Room | None:
        if packed is None:
            return None
        if slot.faults >= _FAULTS_ALLOWED:
            log.error("Room %s keeps failing, so it is set aside", slot.code)
            return None
        try:
            return self._rooms.build(slot, packed.unpack())
        except Exception:
            log.exception("Room %s does not replay, so it is set aside", slot.code)
            return None

    def _resume(
        self, slot: Slot, room: Room | None, names: dict[str, str], *, broken: bool
    ) -> None:
        """A failed commit may have gone through, so everybody needs the state again."""
        rooms, code, board = self._rooms, slot.code, self._rooms.fanout
        members = frozenset(lobby.people(room.state) if room else ())
        missing, slot.unseated = tuple((slot.members | slot.unseated) - members), frozenset()
        if room is None:
            rooms.drop(slot)
            message = "The room closed after a fault" if broken else "The room has closed"
            gone = Send(GoneEvent(code, "closed", message), missing, watchers=True)
            rooms.deliver(code, Step(sends=[gone]), None)
            return
        gone = Send(GoneEvent(code, "removed", "You are no longer in the room"), missing)
        rooms.deliver(code, Step(sends=[gone]), None)
        for player in _shown_in(room):
            room.rename(Player(player.id, names.get(player.id, player.name), player.bot))
        rooms.install(slot, room)
        rooms.directory.update(slot, members, room.state.race)
        try:
            step = room.resume(rooms.clock.now())
        except Exception:
            log.exception("Room %s failed as it resumed", code)
            self.blame(code)
            self.distrust(code)
            return
        rooms.carry_out(slot, room, step, None)
        peers = {peer for player in members for peer in board.peers_of(player)}
        for peer in peers.union(board.watchers(code)):
            who = CatchUp(peer.player.id if peer.player else None, code in peer.watching)
            rooms.submit(code, who, Recipient(peer))


def _shown_in(room: Room) -> list[Player]:
    """Stored names may be out of date: a record has none, and an account can be renamed."""
    state = room.state
    ghosts = state.preset.ghosts if state.preset else []
    return [
        *(Player(ghost.player, ghost.name, ghost.bot) for ghost in ghosts),
        *(room.latest.race.entrants.values() if room.latest else ()),
        *(member.player for member in state.members.values()),
    ]
