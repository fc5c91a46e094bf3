"""The one way in which a tournament changes: in a transaction that reads it afresh.

Those transactions take turns across all nodes, and store new rooms together with their seats. So
whoever comes second finds the round started or the attempt begun, whatever crashes in between.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

from samedeal_protocol.errors import Refused
from samedeal_server.base.clock import Clock
from samedeal_server.base.codes import new_id
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.peers import InternalCaller
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.directory import Slot
from samedeal_server.hosting.opener import Opener
from samedeal_server.hosting.router import Router
from samedeal_server.notice_rules import reminders
from samedeal_server.notice_rules.tournaments import Before, news_of, results
from samedeal_server.room.journal import RoomState
from samedeal_server.room.step import NextRound, TimeUp
from samedeal_server.storage import new_notices, packing
from samedeal_server.storage.clubs import schedules
from samedeal_server.storage.engines.database import Database, Transaction
from samedeal_server.storage.races.rooms import RoomStore
from samedeal_server.storage.tournaments import tournament_rows
from samedeal_server.storage.tournaments.tournament_rows import Stored
from samedeal_server.tournament_rules import entry, orders, progress, rooms
from samedeal_server.tournament_rules.table import Table, note_ranks
from samedeal_server.tournament_rules.tournament import NewPlace, Place, Tournament, Unsaved
from samedeal_server.tournaments.cache import CachedTournament, TournamentCache, build_table

_Result = TypeVar("_Result")
# It is given the tournament, a source of rooms and the wall time. It may raise Refused, but only
# before it has changed anything.
Change: TypeAlias = Callable[[Tournament, NewPlace, int], _Result]

_CHANGES_AT_ONCE = 50


class _Pending(NamedTuple):
    change: Change[Any]
    done: asyncio.Future[Any]


class Changes:
    def __init__(
        self,
        db: Database,
        room_store: RoomStore,
        cache: TournamentCache,
        opener: Opener,
        router: Router,
        committer: Committer,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        self._db = db
        self._room_store = room_store
        self._cache = cache
        self._opener = opener
        self._router = router
        self._committer = committer
        self._tasks = tasks
        self._clock = clock
        self._waiting: dict[str, list[_Pending]] = {}
        self._turn = asyncio.Lock()  # The moves' commits never queue behind more than one of these.

    async def apply(self, code: str, change: Change[_Result]) -> _Result:
        """Returns once it is stored, just before its rooms open. Raises Refused or StoreError."""
        done: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(code, []).append(_Pending(change, done))
        self._tasks.start(self, code, partial(self._drain, code))
        return await done

    async def settle(self, code: str) -> None:
        """Act on closed races, and on the time."""
        await self.apply(code, lambda *_: None)

    async def _drain(self, code: str) -> None:
        while code in self._waiting:
            await self._committer.let_closings_pass()
            waiting = self._waiting.pop(code)
            batch = waiting[:_CHANGES_AT_ONCE]
            if later := waiting[_CHANGES_AT_ONCE:]:
                self._waiting[code] = later
            try:
                await self._carry_out(code, batch)
            except Exception as error:
                _answer(batch, [error] * len(batch))

    async def _carry_out(self, code: str, batch: list[_Pending]) -> None:
        reserved: dict[str, Slot] = {}

        def new_place() -> Place:
            slot = self._opener.reserve()
            reserved[slot.code] = slot
            return Place(slot.code, new_id())

        try:
            async with self._cache.hold(code) as cached:
                rounds_before = len(cached.tournament.state.rounds)
                outcomes, states = await self._commit(cached, batch, new_place)
                self._give_orders(cached.tournament)
                _answer(batch, outcomes)
                for ended in cached.tournament.state.rounds[max(0, rounds_before - 1) : -1]:
                    for room in ended.rooms:
                        self._router.submit(room, NextRound())
                await asyncio.sleep(0)  # So the replies go ahead of the rooms' events.
                for state in states:
                    self._opener.open_reserved(reserved.pop(state.code), state)
                    if len(state.members) > 1:  # Many heats in one commit would hold up a race.
                        await self._committer.settled()
        finally:
            for slot in reserved.values():
                self._opener.abandon(slot)

    def _give_orders(self, tournament: Tournament) -> None:
        """The tournament stays due until its rooms have carried them out."""
        for room in orders.heats_to_stop(tournament.state):
            self._router.submit(room, TimeUp())
        code, asked = tournament.state.code, {}
        for order in orders.seats_to_end(tournament):
            asked[order] = InternalCaller()
            self._router.submit(order.room, order.command, asked[order])
        if asked:
            self._tasks.start(self, (code, *asked), partial(self._confirm, code, asked))

    async def _confirm(self, code: str, asked: dict[orders.SeatOrder, InternalCaller]) -> None:
        done = [order for order in asked if not isinstance(await asked[order].answer, Refused)]
        if done:
            await self.apply(code, lambda tournament, *_: orders.confirm(tournament, done))

    async def _commit(
        self, cached: CachedTournament, batch: list[_Pending], new_place: NewPlace
    ) -> tuple[list[object], list[RoomState]]:
        async with self._turn, self._db.transaction(as_owner=True) as tx:
            await tx.take_turn()
            await cached.refresh(tx)
            before, cached.stored = cached.stored, None  # It is read again if the commit fails.
            assert before
            tournament, now_ms = before.tournament, self._clock.now().wall_ms
            state, packed = tournament.state, packing.pack(tournament.state)
            start = (state.starts_at_ms, state.started_ms)
            known, earlier = len(tournament.people), Before.of(state)
            outcomes = _make(tournament, batch, new_place, now_ms)
            if await tournament_rows.refresh_accounts(tx, [*tournament.people.values()][known:]):
                progress.settle(tournament, now_ms)
            table = None
            if finished := state.finished_ms is not None:
                table = await build_table(tournament, ignoring_bans=True)
                ranks = note_ranks(tournament, table)
                final = tournament_rows.final_row(tournament, ranks, before.head.version)
                await tournament_rows.write_final(tx, [final])
            await _tell(tx, tournament, earlier, table, now_ms)
            head = before.head._replace(due_ms=_due_ms(tournament, now_ms))
            states = await _room_states(tx, tournament)
            # A void makes a finished one due, and may change nothing but its final results.
            corrected = finished and before.head.due_ms is not None
            if corrected or tournament.unsaved != Unsaved() or packing.pack(state) != packed:
                head = head._replace(
                    version=await tournament_rows.write(tx, tournament, head.due_ms)
                )
                await self._room_store.add(tx, states)
                if state.week and start != (state.starts_at_ms, state.started_ms):
                    await schedules.week_changed(tx, state.week, now_ms)
            elif head != before.head:
                await tournament_rows.write_due(tx, cached.code, head.due_ms)
                tx.signal("tournaments")
        cached.keep(Stored(tournament, head), before)
        return outcomes, states


def _make(
    tournament: Tournament, batch: list[_Pending], new_place: NewPlace, now_ms: int
) -> list[object]:
    """Returns each change's result, or its refusal."""
    outcomes: list[object] = []
    progress.settle(tournament, now_ms)
    for pending in batch:
        try:
            outcomes.append(pending.change(tournament, new_place, now_ms))
        except Refused as refusal:
            outcomes.append(refusal)
    progress.settle(tournament, now_ms)
    with suppress(Refused):  # With no space for a room, the bots stay due.
        for bot in entry.idle_house_bots(tournament):
            entry.next_deal(tournament, bot, None, new_place)
    return outcomes


async def _tell(
    tx: Transaction, tournament: Tournament, earlier: Before, final: Table | None, now_ms: int
) -> None:
    """A finished tournament has a `final` table, which ignores bans."""
    state = tournament.state
    if earlier.reminder and state.reminded_ms and earlier.reminder != reminders.reminder_of(state):
        await new_notices.call_back(tx, state.code, earlier.reminder.kind)
    drafts = news_of(tournament, earlier, now_ms)
    if final and not (earlier.finished or state.called_off):
        has_banned = any(person.banned for person in tournament.entrants())
        drafts += results(tournament, await build_table(tournament) if has_banned else final)
    await new_notices.tell(tx, drafts, now_ms)


def _due_ms(tournament: Tournament, now_ms: int) -> int | None:
    times = progress.due_ms(tournament, now_ms), reminders.due_ms(tournament.state, now_ms)
    return min((at_ms for at_ms in times if at_ms is not None), default=None)


async def _room_states(tx: Transaction, tournament: Tournament) -> list[RoomState]:
    code, new, states = tournament.state.code, tournament.unsaved.rooms, []
    for number in sorted({room.deal for room in new}):
        deal = tournament.unsaved.deals.get(number)
        deal = deal or await tournament_rows.read_deal(tx, code, number)
        ghosts = rooms.ghost_players(tournament, number)
        curves = await tournament_rows.read_curves(tx, code, number, ghosts)
        states += [rooms.room_state(tournament, r, deal, curves) for r in new if r.deal == number]
    return states


def _answer(batch: list[_Pending], outcomes: Sequence[object]) -> None:
    for (_, done), outcome in zip(batch, outcomes, strict=True):
        if done.done():  # Its caller has gone.
            continue
        if isinstance(outcome, Exception):
            done.set_exception(outcome)
        else:
            done.set_result(outcome)
