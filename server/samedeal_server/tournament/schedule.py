"""A club's plan for a tournament each week. `Plan` is on disk: add to it only with defaults."""

from datetime import date
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import CreateTournament
from samedeal_server.scoring.days import timestamp
from samedeal_server.scoring.weeks import Weekly
from samedeal_server.tournament import creation
from samedeal_server.tournament.state import State, Tournament

WEEKS_AHEAD = 52


class Plan(Struct):
    code: str
    organiser: str
    weekly: Weekly
    options: CreateTournament
    made_until: date = date.min  # The latest week whose tournament has been made.
    skipped: list[date] = []

    def days(self, now_ms: int, weeks: int = WEEKS_AHEAD) -> list[date]:
        return list(islice(self.weekly.days_after(now_ms), weeks))

    def week(self, day: date) -> str:
        return f"{self.code}-{day}"

    def tournament_on(self, day: date, code: str, now_ms: int) -> Tournament:
        """Raises Refused if the options are not valid."""
        asked = replace(self.options, starts_at=timestamp(self.weekly.start_ms(day)))
        tournament = creation.create(code, Player(self.organiser, ""), asked, now_ms)
        tournament.state.week = self.week(day)
        return tournament

    def weeks_to_come(self, now_ms: int, weeks: int) -> list[State]:
        """How those of the next weeks will look that are not made yet. They have no codes."""
        days = [day for day in self.days(now_ms, weeks) if day > self.made_until]
        states = [self.tournament_on(day, "", now_ms).state for day in days]
        for day, state in zip(days, states, strict=True):
            state.closed_ms = now_ms if day in self.skipped else None
        return states

    def advance(self, code: str, now_ms: int) -> tuple[Tournament | None, int]:
        """The coming week's tournament if it is yet to be made, and when to call this again.

        Weeks that have passed in the meantime are never made.
        """
        (day,) = self.days(now_ms, 1)
        wanted = day > self.made_until and day not in self.skipped
        if wanted:
            self.made_until = day
        self.skipped = [skipped for skipped in self.skipped if skipped >= day]
        tournament = self.tournament_on(day, code, now_ms) if wanted else None
        return tournament, self.weekly.start_ms(day)

    def skip(self, typed: str, now_ms: int, *, skip: bool) -> date:
        """Raises Refused."""
        days = {day.isoformat(): day for day in self.days(now_ms)}
        if (day := days.get(typed.strip())) is None:
            why = f"{quoted(typed)} is not one of the next {WEEKS_AHEAD} dates of that schedule"
            raise Refused("bad_request", f"{why}: the first is {min(days)}")
        if not skip and day in self.skipped and day <= self.made_until:
            why = "That week's tournament has been called off: create a single one instead"
            raise Refused("forbidden", why)
        self.skipped = sorted({*self.skipped, day} if skip else set(self.skipped) - {day})
        return day
