"""Organisers and entrants of Chateau tournaments, on bare connections."""

from tests.support.contestants import Sitting, cards_on, finish, in_time
from tests.support.parties import column


async def organise(organiser, format, *entrants, **options):
    """Returns the code of a new tournament with no countdown, which these wires have entered."""
    options = {"name": "Club night", "game": "chateau", "countdown_s": 0, **options}
    code = (await organiser.ok("create_tournament", format=format, **options))["tournament"]
    for wire in entrants:
        await wire.ok("enter", tournament=code)
    return code


async def begin_alone(wire, code, **fields):
    seat = await wire.ok("next_deal", tournament=code, **fields)
    board = await wire.event("board", race=seat["race"], player=wire.id)
    return Sitting(seat["room"], seat["race"], cards_on(board))


async def play_alone(wire, code, score, **fields):
    sitting = await begin_alone(wire, code, **fields)
    await finish(wire, sitting, score)
    return sitting


async def take_seat(server, wire, code, deal):
    """Let time pass until the wire has its cards in this round."""
    room = (await in_time(server, wire, "round", 0.25, tournament=code, deal=deal))["room"]
    race = (await wire.event("room", room=room, phase="racing"))["race"]
    return Sitting(room, race, cards_on(await wire.event("board", race=race, player=wire.id)))


async def play_round(server, code, deal, scores):
    """Each of these wires takes its seat, and stops at its score. Returns the first one's seat."""
    sittings = [await take_seat(server, wire, code, deal) for wire in scores]
    for (wire, score), sitting in zip(scores.items(), sittings, strict=True):
        await finish(wire, sitting, score)
    return sittings[0]


async def view_of(wire, code, **fields):
    return await wire.ok("tournament", tournament=code, **fields)


async def table_of(wire, code):
    return column((await view_of(wire, code))["rows"], "name", "rank", "points")


async def view_in_time(server, wire, code, step_s=1, **wanted):
    """Let time pass until the view has these fields."""
    while not wanted.items() <= (view := await view_of(wire, code)).items():
        server.clock.advance(step_s)
    return view
