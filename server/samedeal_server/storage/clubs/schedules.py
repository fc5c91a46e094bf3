"""Clubs' weekly schedules. One transaction makes a week's tournament and notes that it has."""

from datetime import date, timedelta
from typing import cast

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.clubs import SkipWeek
from samedeal_server.base.codes import new_tournament_code, tidy_room_code
from samedeal_server.club_rules import schedule
from samedeal_server.club_rules.schedule import Plan
from samedeal_server.notice_rules.tournaments import later_week
from samedeal_server.storage import new_notices, packing
from samedeal_server.storage.clubs import membership
from samedeal_server.storage.clubs.clubs import as_officer
from samedeal_server.storage.engines.database import (
    Database,
    Reader,
    Transaction,
    in_turn,
    read_among,
)
from samedeal_server.storage.tournaments import late_news, tournament_notices, tournament_rows
from samedeal_server.tournament_rules.state import State

_LONGEST_MOVE = timedelta(weeks=54)  # A start can be set about a year ahead.


class ScheduleStore:
    """Its methods raise Refused, and then nothing has changed. `by` is the id of whoever asks."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, club: str, plan: Plan, most: int | None, now_ms: int) -> Plan:
        """Returns it, or the club's earlier one that was asked for with the same key."""
        async with as_officer(self._db, plan.organiser, club) as tx:
            plans = await _plans(tx, club)
            if earlier := schedule.with_same_key(plans, plan):
                return earlier
            schedule.check_room_for_another(plans, most)
            await tx.insert_many("schedules", [(plan.code, club, 0, b"")])
            await _advance(tx, plan, now_ms)
        return plan

    async def of_club(self, club: str) -> list[Plan]:
        return await _plans(self._db, club)

    async def skip(self, by: str, club: str, asked: SkipWeek, now_ms: int) -> None:
        async with as_officer(self._db, by, club) as tx:
            plan = _find(await _plans(tx, club), asked.schedule)
            made, skipped = await _made(tx, plan, now_ms), set(plan.skipped)
            if asked.skip:
                week = plan.week(plan.skip(made, asked.day, now_ms))
                await tournament_notices.weeks_called_off(tx, club, week, now_ms)
            elif reopened := plan.put_back(made, asked.day, now_ms):
                await tournament_notices.week_put_back(tx, reopened, now_ms)
            drafts = [
                later_week(club, plan.weekly.start_ms(day), plan.weekly.zone, skipped=asked.skip)
                for day in skipped.symmetric_difference(plan.skipped) - made.keys()
            ]
            await new_notices.tell(tx, drafts, now_ms)
            await _advance(tx, plan, now_ms)

    async def end(self, by: str, club: str, code: str, now_ms: int) -> None:
        async with as_officer(self._db, by, club) as tx:
            plan = _find(await _plans(tx, club), code)
            await tx.write("DELETE FROM schedules WHERE code = ?", plan.code)
            await tournament_notices.weeks_called_off(tx, club, f"{plan.code}-", now_ms)

    async def advance_one(self, now_ms: int) -> int | None:
        """Make the next tournament of a schedule that is due. Returns when one may next be."""
        ((due_ms,),) = await self._db.read("SELECT MIN(due_ms) FROM schedules")
        if due_ms is None or due_ms > now_ms:
            return cast("int | None", due_ms)
        sql = "SELECT plan FROM schedules WHERE due_ms <= ? ORDER BY due_ms LIMIT 1"
        async with in_turn(self._db) as tx:
            for (packed,) in await tx.read(sql, now_ms):
                await _advance(tx, packing.unpack_plan(packed), now_ms)
        return now_ms


async def week_changed(tx: Transaction, week: str, now_ms: int) -> None:
    """A week has started or was moved, so another may now be the soonest."""
    sql = "SELECT plan FROM schedules WHERE code = ?"
    for (packed,) in await tx.read(sql, week.partition("-")[0]):
        await _advance(tx, packing.unpack_plan(packed), now_ms)


async def name_changed(tx: Transaction, news: late_news.Renaming) -> None:
    """The titles of the schedules in the player's clubs follow the name."""
    sql = "SELECT plan FROM schedules WHERE club IN (...)"
    for (packed,) in await read_among(tx, sql, news.clubs):
        plan = packing.unpack_plan(packed)
        if plan.follow_name(news.player, news.before, news.after):
            sql = "UPDATE schedules SET plan = ? WHERE code = ?"
            await tx.write(sql, packing.pack(plan), plan.code)


async def _made(db: Reader, plan: Plan, now_ms: int) -> dict[date, State]:
    """The plan's tournaments that are unfinished, or whose dates or times are yet to come."""
    (first,) = plan.days(now_ms, 1)
    rows = await db.read(
        "SELECT state FROM tournaments WHERE club = ? AND season IS NULL "
        "UNION ALL SELECT state FROM tournaments WHERE week BETWEEN ? AND ?",
        plan.options.club,
        plan.week(first - _LONGEST_MOVE),
        plan.week(plan.made_until),
    )
    made = plan.made_among(await late_news.states_of(db, [packed for (packed,) in rows]))
    return {
        day: s for day, s in made.items() if day >= first or s.finished_ms is None or s.called_off
    }


async def _advance(tx: Transaction, plan: Plan, now_ms: int) -> None:
    plan.keep_an_organiser(await membership.officers_of(tx, plan.options.club or ""))
    made = await _made(tx, plan, now_ms)
    tournament, due_ms = plan.advance(made, new_tournament_code(), now_ms)
    if tournament:
        await tournament_rows.insert(tx, tournament, None)
    sql = "UPDATE schedules SET due_ms = ?, plan = ? WHERE code = ?"
    await tx.write(sql, due_ms, packing.pack(plan), plan.code)
    tx.signal("schedules")
    tx.signal("club", plan.options.club or "")


async def _plans(db: Reader, club: str) -> list[Plan]:
    rows = await db.read("SELECT plan FROM schedules WHERE club = ? ORDER BY due_ms, code", club)
    return [packing.unpack_plan(packed) for (packed,) in rows]


def _find(plans: list[Plan], typed: str) -> Plan:
    for plan in plans:
        if plan.code == tidy_room_code(typed):
            return plan
    raise Refused("not_found", f"The club has no schedule {quoted(typed)}")
