"""Officers and members of clubs, on bare connections."""

from tests.support.parties import column
from tests.support.tournaments import organise, play_round

EVENING = {
    **{"name": "Club night", "game": "chateau", "format": "rounds", "deals": 1, "countdown_s": 0},
    **{"weekday": "thursday", "time": "19:30", "zone": "Europe/Berlin"},
}


async def found_club(officer, *members):
    """Returns its code and its invite."""
    made = await officer.ok("create_club", name="Riverside")
    for wire in members:
        await wire.ok("join_club", invite=made["invite"])
    return made["club"], made["invite"]


async def hold_evening(server, club, scores):
    """The first of these wires is an officer. Returns the code of the finished tournament."""
    officer = next(iter(scores))
    code = await organise(officer, "rounds", *scores, deals=1, club=club)
    await officer.ok("start_round", tournament=code)
    await play_round(server, code, 1, scores)
    return code


async def season_of(wire, club, **fields):
    rows = (await wire.ok("club", club=club, **fields))["season"]["rows"]
    return column(rows, "name", "rank", "points", "played")
