"""Races begun through the SDK."""

from samedeal_protocol import GAMES, Position, shuffle


async def begin(line, host, *rivals, **options):
    """Start these clients on a known deal. Returns each one's room and each one's race."""
    options = {"seats": 1 + len(rivals), "countdown_s": 0, **options}
    rooms = [await host.create(line.game, seed=line.seed, **options)]
    rooms += [await rival.join(rooms[0].code) for rival in rivals]
    for room in rooms:
        await room.ready()
    return rooms, [await room.next_race() for room in rooms]


async def send_all(race, moves):
    """Without waiting for one before sending the next. Returns the last outcome."""
    return [await answer for answer in [race.send(move) for move in moves]][-1]


def board_after(line, count):
    game = GAMES[line.game]
    position = Position(game, shuffle(game, line.seed))
    for move in line.moves[:count]:
        position.play(move)
    return position.board


async def organise(organiser, format, *entrants, name="Club night", **options):
    """A tournament of Chateau with no countdown. Returns the organiser's, then each entrant's."""
    made = await organiser.create_tournament(
        name, "chateau", format, **{"deals": 2, "countdown_s": 0, "break_s": 0, **options}
    )
    entered = [await entrant.tournament(made.code) for entrant in entrants]
    for tournament in entered:
        await tournament.enter()
    return made, *entered


async def give_up_every_deal(tournament):
    """Returns the number of each deal, in the order in which they came."""
    numbers = []
    async for race in tournament.races():
        numbers.append(tournament.room.state.deal_number)
        await race.done()
    return numbers


async def send_one_home(race):
    """Score in a race of Chateau, on one of `quick_deals` that has an ace on top."""
    await race.move(next(move for move in race.board.legal() if move.endswith("-f")))
