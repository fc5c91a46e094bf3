"""The house bots' games of a daily, which its players race against."""

from samedeal_protocol.deals import Deal
from samedeal_protocol.messages.racing import Ghost
from samedeal_server.room.house import HOUSE
from samedeal_server.scoring.points import DAILY_LIMIT_S
from samedeal_server.solvers.paced import house_game


def house_games(game: str, deal: Deal) -> list[Ghost]:
    """The weakest first. It is pure, so every node works out the same games."""
    ghosts = []
    for strength, bot in HOUSE.items():
        seat = house_game(game, deal.cards, strength, deal.seed, DAILY_LIMIT_S)
        ended_ms = DAILY_LIMIT_S * 1000 if seat.status == "timeout" else sum(seat.times[-1:])
        ghosts.append(
            Ghost(
                player=bot.id,
                name=bot.name,
                bot=True,
                status=seat.status,
                curve=seat.curve(),
                ended_ms=ended_ms,
            )
        )
    return ghosts
