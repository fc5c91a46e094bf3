"""Everything that the server keeps, by subject."""

from collections.abc import Sequence

from samedeal_server.room.journal import Write
from samedeal_server.storage.boards import BoardStore
from samedeal_server.storage.dailies import DailyStore
from samedeal_server.storage.database import Database, StoreError
from samedeal_server.storage.notices import NoticeStore
from samedeal_server.storage.players import PlayerStore
from samedeal_server.storage.pool import PoolStore
from samedeal_server.storage.races import RaceStore
from samedeal_server.storage.receipt import Receipt
from samedeal_server.storage.rooms import RoomStore
from samedeal_server.storage.tickets import TicketStore

# More than a commit needs, so that a disk with a page or two to spare still counts as full.
_PROBE_BYTES = 64 * 1024


class Store:
    """Every method may raise StoreError. A write has reached the disk when it returns."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.players = PlayerStore(db)
        self.rooms = RoomStore(db)
        self.races = RaceStore(db)
        self.pool = PoolStore(db)
        self.dailies = DailyStore(db)
        self.boards = BoardStore(db)
        self.tickets = TicketStore(db)
        self.notices = NoticeStore(db)

    async def commit(self, writes: Sequence[Write]) -> Receipt:
        """Store many rooms' writes: all of them, or none."""
        return await self.rooms.commit(writes)

    async def healthy(self) -> bool:
        """After a failure, it tries a write to find out."""
        try:
            if self.db.failing:
                async with self.db.transaction(as_owner=True) as tx:
                    await tx.write("DELETE FROM probe")
                    await tx.write("INSERT INTO probe VALUES (?)", bytes(_PROBE_BYTES))
                self.db.failing = False
        except StoreError:
            return False
        return True
