"""Commands with which officers arrange a club's weekly tournaments."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Annotated

import typer

from samedeal_client import Client, Club, SamedealError
from samedeal_client.terminal.commands.club_choice import Member
from samedeal_client.terminal.commands.club_officers import require_officer
from samedeal_client.terminal.commands.new_tournament import NewTournament
from samedeal_client.terminal.commands.options import Json, Yes
from samedeal_client.terminal.text import club_tables, export
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.printing import say
from samedeal_client.terminal.text.typed import typed_times
from samedeal_protocol.errors import quoted
from samedeal_protocol.messages.clubs import ClubSchedule, Week

_WHICH = "A schedule's code, name or weekday."


def schedule(
    when: Annotated[list[str], typer.Argument(help="Such as thursday 19:30, or thu 7:30 pm.")],
    zone: Annotated[
        str | None, typer.Option(help="Such as Europe/Berlin.", show_default="your own")
    ] = None,
    title: Annotated[
        str | None, typer.Option(help="The tournaments' name.", show_default="the club's")
    ] = None,
    as_json: Json = False,
    *,
    kind: NewTournament,
    caller: Member,
) -> None:
    """Hold a tournament every week. It keeps its local time when the clocks change."""
    weekday, time, zone = typed_times.weekly(" ".join(when), zone, datetime.now(UTC))
    game, asked = kind.read()

    async def run(client: Client, club: Club) -> None:
        name = club.view.name if title is None else title
        made = await club.schedule(
            name, game, kind.format, weekday=weekday, time=time, zone=zone, **asked
        )
        if as_json:
            export.print_json(made)
        else:
            lines = club_tables.schedule(_chosen(club, made.schedule)[0])
            say(*lines, "", *club_tables.coming(client, club.view, Charset.detect()))

    caller.in_club(run)


def skip(
    day: Annotated[
        list[str] | None, typer.Argument(help="Such as 7 January.", show_default="the next")
    ] = None,
    schedule: Annotated[str | None, typer.Option(help=_WHICH)] = None,
    week: Annotated[
        str | None,
        typer.Option(metavar="YYYY-MM-DD", help="Its date in the schedule, even if it was moved."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Hold it after all.")] = False,
    *,
    caller: Member,
) -> None:
    """Call off one of the next eight weeks."""
    if day and week:
        raise SamedealError("Give a day or --week, and not both")
    wanted = typed_times.day(" ".join(day), datetime.now(UTC)) if day else None

    async def run(_: Client, club: Club) -> None:
        require_officer(club)
        weekly, meant = _week(_chosen(club, schedule), wanted, week, skipped=undo)
        await club.skip_week(weekly.schedule, meant.day, not undo)
        say(f"{weekly.name} on {club_tables.start(meant)} is {'on' if undo else 'skipped'}.")

    caller.in_club(run)


def end_schedule(
    schedule: Annotated[
        list[str] | None, typer.Argument(help=_WHICH, show_default="the only one")
    ] = None,
    yes: Yes = False,
    *,
    caller: Member,
) -> None:
    """Stop a weekly tournament, and call off its next one."""

    def meant(club: Club) -> tuple[str, str]:
        """Its code, and what to call it."""
        require_officer(club)
        weekly, *others = found = _chosen(club, " ".join(schedule or []))
        if others:
            raise SamedealError(f"Say which schedule: {_listed(found)}")
        return weekly.schedule, f"{weekly.name} on {club_tables.rule(weekly)}"

    caller.ask_first(lambda club: f"End {meant(club)[1]}?", yes)

    async def run(_: Client, club: Club) -> None:
        code, named = meant(club)
        await club.end_schedule(code)
        say(f"{named} has ended.")

    caller.in_club(run)


def _chosen(club: Club, typed: str | None) -> list[ClubSchedule]:
    """The schedules that this could mean. There is at least one."""
    schedules, wanted = club.view.schedules, (typed or "").strip().casefold()
    if not schedules:
        raise SamedealError(f"{club.view.name} has no weekly tournament")
    meant = [
        each
        for each in schedules
        if wanted in (each.schedule.casefold(), each.name.casefold())
        or f"{each.weekday}s".startswith(wanted)
    ]
    if not meant:
        raise SamedealError(f"There is no schedule {quoted(wanted)}, only {_listed(schedules)}")
    return meant


def _week(
    schedules: list[ClubSchedule], day: date | None, planned: str | None, *, skipped: bool
) -> tuple[ClubSchedule, Week]:
    """With neither a day nor a `planned` date, the first week that is `skipped` or is not."""

    def meant(weeks: list[Week]) -> list[Week]:
        if planned is not None:
            return [week for week in weeks if week.day == planned.strip()]
        if day is None:
            return [week for week in weeks if week.skipped == skipped][:1]
        return [week for week in weeks if day in _dates_of(week)]

    found = [(each, weeks) for each in schedules if (weeks := meant(each.weeks))]
    if len(found) > 1:
        choices = _listed([each for each, _ in found])
        raise SamedealError(f"Say which schedule, with --schedule: {choices}")
    if not found:
        what = f"starts on {day:%A %Y-%m-%d}" if day else "is skipped" if skipped else "is on"
        what = what if planned is None else f"was planned for {quoted(planned)}"
        raise SamedealError(f"Nothing in the next eight weeks {what}")
    weekly, weeks = found[0]
    if len(weeks) > 1:
        ways = (f"--week {week.day} for the one on {club_tables.start(week)}" for week in weeks)
        why = "A week was moved, so that day could mean more than one"
        raise SamedealError(f"{why}. In place of the day, give {', or '.join(ways)}")
    return weekly, weeks[0]


def _dates_of(week: Week) -> tuple[date, date]:
    """The reader's date of its start, and its date in the schedule."""
    return datetime.fromisoformat(week.starts_at).astimezone().date(), date.fromisoformat(week.day)


def _listed(schedules: list[ClubSchedule]) -> str:
    return ", ".join(f"{each.schedule} ({each.name}, {each.weekday})" for each in schedules)


COMMANDS: dict[str, Callable[..., None]] = {
    "schedule": schedule,
    "skip": skip,
    "end-schedule": end_schedule,
}
