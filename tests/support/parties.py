"""Players, lobbies and what they were told."""

import json

from samedeal_protocol import GAMES
from samedeal_protocol.deals import shuffle
from samedeal_protocol.seat import Seat
from tests.support.lines import GERMAN_WIN

NAMES = ["Ada", "Bob", "Cy", "Di"]

# On this deal `4-1` is legal at once, and `draw w-2` after it scores.
GERMAN = {"game": GERMAN_WIN.game, "seed": GERMAN_WIN.seed}
CARDS = shuffle(GAMES[GERMAN_WIN.game], GERMAN_WIN.seed)
STOCK = CARDS[8:]


async def players(server, count):
    return [await server.wire(name) for name in NAMES[:count]]


async def open_room(host, *guests, game="german", **options):
    """A lobby in which nobody is ready, and everybody has heard all there is to hear."""
    options = {"seats": max(2, 1 + len(guests)), "deal": "shuffled", "countdown_s": 0, **options}
    room = (await host.ok("create", game=game, **options))["room"]
    for guest in guests:
        await guest.ok("join", room=room)
    await settle(host, *guests)
    return room


async def ready_up(room, *wires):
    """Make everybody ready, and return the race that this starts."""
    await settle(*wires)
    for wire in wires:
        await wire.ok("ready", room=room)
    while "race" not in (event := await wires[0].event("room", room=room)):
        pass
    return event["race"]


async def settle(*wires):
    for wire in wires:
        await wire.drain()


async def heard(wire, type, **fields):
    """Take all that is on its way, and return the events of this type with these fields."""
    return only(await wire.drain(), type, **fields)


def only(events, type, **fields):
    wanted = {"type": type, **fields}
    return [event for event in events if wanted.items() <= event.items()]


def shown(events, player):
    """How many of a player's moves these events show."""
    about = only(events, "board", player=player.id) + only(events, "moved", player=player.id)
    return max(column(about, "seq"), default=None)


async def snapshot(server, room):
    """What a newly come spectator is told."""
    visitor = await server.wire()
    await visitor.ok("watch", room=room)
    events = await visitor.drain()
    await visitor.socket.close()
    return events


async def look(server, room):
    return only(await snapshot(server, room), "room")[0]


async def code_of(wire, type, **fields):
    return (await wire.refused(type, **fields))["code"]


async def record_of(server, race):
    status, _, body = await server.get(f"/api/races/{race}")
    assert status == 200, body
    return json.loads(body)


async def restart(server, *wires, outage_s=0):
    """Stop and start a server on a hand clock. Returns a new connection for each wire."""
    await server.stop()
    server.clock.advance(outage_s)
    server.clock.steady_ms = 7  # A new process counts from somewhere else.
    await server.start()
    return [await server.wire(token=wire.token) for wire in wires]


def body(message):
    return {key: value for key, value in message.items() if key not in ("type", "id")}


def column(rows, *keys):
    return [row[keys[0]] if len(keys) == 1 else tuple(row[key] for key in keys) for row in rows]


def seat_after(line, count=None):
    """The seat after a line's first moves, by the rules alone."""
    game = GAMES[line.game]
    seat = Seat(game, shuffle(game, line.seed), undo=True)
    for move in line.moves[:count]:
        seat.play(move, 0)
    return seat


def moves_to_reach(line, score):
    outcomes = seat_after(line).outcomes
    return line.moves[: next(outcome.seq for outcome in outcomes if outcome.progress >= score)]
