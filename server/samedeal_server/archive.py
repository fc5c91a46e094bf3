"""Finished races."""

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.records import Record
from samedeal_server.committer import unavailable
from samedeal_server.rooms import Rooms
from samedeal_server.storage.store import Store


class Archive:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store = store
        self._rooms = rooms

    async def record(self, race: str) -> Record:
        """Raises Refused if the race is unknown or still running, or StoreError."""
        in_a_room = self._rooms.directory.of_race(race) is not None
        if not await self._rooms.committer.settled():  # Its closing may be on the way.
            raise unavailable()
        if record := await self._store.load_record(race):
            return record
        if in_a_room:
            raise Refused("forbidden", "That race is still running: its record opens when it ends")
        raise Refused("not_found", f"There is no race {quoted(race)}")
