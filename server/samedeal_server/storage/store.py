"""Everything that the server keeps, by subject."""

import asyncio
from collections.abc import Sequence

from samedeal_server.room.journal import Write
from samedeal_server.storage.boards import board_rows
from samedeal_server.storage.boards.boards import BoardStore
from samedeal_server.storage.boards.progress import ProgressStore
from samedeal_server.storage.chat import ChatStore
from samedeal_server.storage.clubs.clubs import ClubStore
from samedeal_server.storage.clubs.schedules import ScheduleStore
from samedeal_server.storage.clubs.seasons import SeasonStore
from samedeal_server.storage.engines.database import Database, StoreError
from samedeal_server.storage.inbox.choices import ChoiceStore
from samedeal_server.storage.inbox.deliveries import DeliveryStore
from samedeal_server.storage.inbox.inbox import InboxStore
from samedeal_server.storage.inbox.receivers import ReceiverStore
from samedeal_server.storage.moderation.reports import ReportStore
from samedeal_server.storage.notices import NoticeStore
from samedeal_server.storage.players.players import PlayerStore
from samedeal_server.storage.races.dailies import DailyStore
from samedeal_server.storage.races.pool import PoolStore
from samedeal_server.storage.races.races import RaceStore
from samedeal_server.storage.races.receipt import Receipt
from samedeal_server.storage.races.rooms import RoomStore
from samedeal_server.storage.races.solo import SoloStore
from samedeal_server.storage.races.streaks import StreakStore
from samedeal_server.storage.races.tickets import TicketStore
from samedeal_server.storage.rosters import Rosters
from samedeal_server.storage.tournaments.tournaments import TournamentStore

# More than a commit needs, so that a disk with a page or two to spare still counts as full.
_PROBE_BYTES = 64 * 1024
LONGEST_TRIAL_S = 2


class Store:
    """Every method may raise StoreError. A write has reached the disk when it returns."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.players = PlayerStore(db)
        self.rooms = RoomStore(db)
        self.races = RaceStore(db)
        self.progress = ProgressStore(db)
        self.pool = PoolStore(db)
        self.dailies = DailyStore(db)
        self.solo = SoloStore(db)
        self.streaks = StreakStore(db)
        self.boards = BoardStore(db, board_rows.post_stale)
        rosters = Rosters()
        self.tournaments = TournamentStore(db, rosters)
        self.clubs = ClubStore(db, rosters)
        self.schedules = ScheduleStore(db)
        self.seasons = SeasonStore(db)
        self.reports = ReportStore(db)
        self.chat = ChatStore(db)
        self.tickets = TicketStore(db)
        self.notices = NoticeStore(db)
        self.inbox = InboxStore(db)
        self.choices = ChoiceStore(db)
        self.receivers = ReceiverStore(db)
        self.deliveries = DeliveryStore(db)
        self._trial: asyncio.Task[bool] | None = None

    async def commit(self, writes: Sequence[Write]) -> Receipt:
        """Store many rooms' writes: all of them, or none."""
        return await self.rooms.commit(writes)

    async def healthy(self) -> bool:
        """Whether a move could be stored now. Callers who come together share one trial."""
        if self._trial is None or self._trial.done():
            self._trial = asyncio.create_task(self._try_writing())
        trial = self._trial
        await asyncio.wait([trial], timeout=LONGEST_TRIAL_S)
        return trial.done() and trial.result()

    async def _try_writing(self) -> bool:
        try:
            # This takes the locks that a move needs, and writes nothing to the disk.
            async with self.db.transaction() as tx:
                await tx.write("DELETE FROM journal WHERE 1 = 0")
            if self.db.failing:
                async with self.db.transaction(as_owner=True) as tx:
                    await tx.write("DELETE FROM probe")
                    await tx.write("INSERT INTO probe VALUES (?)", bytes(_PROBE_BYTES))
                self.db.failing = False
        except StoreError:
            return False
        return True
