"""Keeps winnable deals ready, and makes one to order when there is none.

Half of each shelf is a reserve. A `patient` taker gets only what lies above it, and else waits
behind everybody who is not. So a player who keeps restarting cannot drain the pool for the rest.
"""

import asyncio
from collections import Counter
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from samedeal_protocol.deals import Deal, Grade
from samedeal_protocol.games import GAMES
from samedeal_server.base.codes import new_seed
from samedeal_server.base.tasks import Tasks
from samedeal_server.solvers import DEFAULT_GRADE, GRADES, winnable_deal
from samedeal_server.storage.races.pool import PoolStore, Shelf
from samedeal_server.workers.worker import Worker


class _Order(NamedTuple):
    shelf: Shelf
    patient: bool
    deal: asyncio.Future[Deal]


class Pool:
    def __init__(self, store: PoolStore, worker: Worker, tasks: Tasks, size: int) -> None:
        self.depths: Counter[Shelf] = Counter()  # How many deals each shelf last held.
        self._store = store
        self._worker = worker
        self._tasks = tasks
        self._orders: list[_Order] = []
        # Few rooms ask for a grade, so those shelves are shorter.
        self._sizes = {
            Shelf(game, grade): size if grade == DEFAULT_GRADE else -(-size // 4)
            for grade in sorted(GRADES, key=DEFAULT_GRADE.__ne__)
            for game in sorted(GAMES, key=len)
        }

    def refill(self) -> None:
        self._tasks.start(self, "Dealing", self._fill)

    async def take(self, game: str, grade: Grade | None = None, *, patient: bool = False) -> Deal:
        """A deal that nobody else will get. It waits for as long as that takes."""
        shelf = Shelf(game, grade or DEFAULT_GRADE)
        deal = await self._store.take(shelf, leave=self._sizes[shelf] // 2 if patient else 0)
        self.refill()
        if deal:
            return deal
        order = _Order(shelf, patient, asyncio.get_running_loop().create_future())
        self._orders.append(order)
        try:
            return await order.deal
        finally:
            self._orders.remove(order)

    async def put_back(self, game: str, deal: Deal) -> None:
        """Return a deal that was taken but never shown."""
        await self._place(game, deal)

    async def _fill(self) -> None:
        for turn in count():
            self.depths = await self._store.depths()
            if (shelf := self._most_needed(turn)) is None:
                return
            # A deal may have been shelved, here or by another node, just as the order was placed.
            order = self._first_order(shelf)
            if order and not order.patient and self.depths[shelf]:
                deal = await self._store.take(shelf)
            else:
                made = await self._worker.run(
                    winnable_deal, GAMES[shelf.game], new_seed(), shelf.grade
                )
                deal = replace(made.deal, grade=made.grade) if made else None
            if deal:
                await self._place(shelf.game, deal)

    def _most_needed(self, turn: int) -> Shelf | None:
        waiting = [order for order in self._orders if not order.deal.done()]
        if urgent := list(dict.fromkeys(order.shelf for order in waiting if not order.patient)):
            return urgent[turn % len(urgent)]
        short = [shelf for shelf, size in self._sizes.items() if self.depths[shelf] < size]
        if waiting and (turn % 2 or not short):
            return waiting[0].shelf
        return min(short, key=lambda shelf: self.depths[shelf] / self._sizes[shelf], default=None)

    def _first_order(self, shelf: Shelf) -> _Order | None:
        orders = (order for order in self._orders if order.shelf == shelf and not order.deal.done())
        return min(orders, key=lambda order: order.patient, default=None)

    async def _place(self, game: str, deal: Deal) -> None:
        assert deal.grade
        shelf = Shelf(game, deal.grade)
        if order := self._first_order(shelf):
            order.deal.set_result(deal)
        elif self.depths[shelf] < self._sizes[shelf]:
            await self._store.add(game, deal)
