"""The options that officials can change after a tournament is made."""

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.tournaments import (
    EditTournament,
)
from samedeal_server.scoring.days import timestamp
from samedeal_server.tournament_rules import creation, rights
from samedeal_server.tournament_rules.outcome import Outcome
from samedeal_server.tournament_rules.tournament import Tournament


def edit(tournament: Tournament, by: str, asked: EditTournament, now_ms: int) -> Outcome | None:
    state = tournament.state
    name = state.name if asked.name is None else creation.read_title(asked.name)
    break_s = state.break_s if asked.break_s is None else asked.break_s
    open_s = state.open_s if asked.open_s is None else asked.open_s
    starts_at_ms = state.starts_at_ms
    if asked.starts_at is not None:
        if state.phase != "waiting":
            raise Refused("forbidden", f"The start of {state.name} has passed, and cannot be moved")
        starts_at_ms = creation.read_start(asked.starts_at, now_ms)
    creation.check_open_s(state.rules.format, open_s)
    if state.closed and (break_s, open_s) != (state.break_s, state.open_s):
        raise Refused("forbidden", f"{state.name} has closed, so only its name can be changed")
    shortens = open_s < state.open_s
    if shortens and (refusal := rights.why_not_shorten(tournament, by, open_s, now_ms)):
        raise refusal
    changes = {
        f"the name to {name}": name != state.name,
        f"the start to {_minute(starts_at_ms or 0)}": starts_at_ms != state.starts_at_ms,
        f"the break to {_span(break_s)}": break_s != state.break_s,
        f"the time that deals stay open to {_span(open_s)}": open_s != state.open_s,
    }
    state.name, state.starts_at_ms = name, starts_at_ms
    state.break_s, state.open_s = break_s, open_s
    made = [words for words, changed in changes.items() if changed]
    return Outcome(f"changed {' and '.join(made)}") if made else None


def _minute(wall_ms: int) -> str:
    return f"{timestamp(wall_ms)[:16].replace('T', ' ')} UTC"


def _span(seconds: int) -> str:
    units = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next((u, size) for u, size in units if size == 1 or 0 == seconds % size < seconds)
    return f"1 {unit}" if seconds == size else f"{seconds // size} {unit}s"
