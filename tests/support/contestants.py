"""Players at dailies and quick matches of Chateau, whose open cards let a test find the win."""

import asyncio
from functools import cache
from typing import NamedTuple

from samedeal_protocol import GAMES, Position
from samedeal_server.contest.matchmaker import COUNTDOWN_S
from samedeal_server.solvers import solve
from tests.support.wires import play

CHATEAU = GAMES["chateau"]
DAY_S = 86_400


class Sitting(NamedTuple):
    room: str
    race: str
    cards: tuple

    def line(self, score=CHATEAU.goal):
        """The start of a winning line, as far as this score."""
        position, moves = Position(CHATEAU, self.cards), []
        for move in _win(self.cards):
            if position.board.progress >= score:
                break
            position.play(move)
            moves.append(move)
        return moves


@cache
def _win(cards):
    return solve(CHATEAU, cards).moves


def cards_on(board):
    return tuple(board["piles"][k % 12][k // 12] for k in range(52))


async def open_daily(wire):
    reply = await wire.ok("daily", game="chateau")
    board = await wire.event("board", race=reply["race"])
    return Sitting(reply["room"], reply["race"], cards_on(board))


async def finish(wire, sitting, score):
    await play(wire, sitting.race, sitting.line(score))
    await wire.ok("done", race=sitting.race)


async def play_daily(server, wire, score, seconds=60):
    sitting = await open_daily(wire)
    server.clock.advance(seconds)
    await finish(wire, sitting, score)
    return sitting


async def meet(server, one, other):
    """Queue both, and return their match once its cards are out."""
    for wire in (one, other):
        await wire.drain()
        await wire.ok("quick", game="chateau")
    room = (await in_time(server, one, "matched"))["room"]
    race = (await one.event("room", room=room, phase="countdown"))["race"]
    server.clock.advance(COUNTDOWN_S)
    boards = [await wire.event("board", race=race) for wire in (one, other)]
    return Sitting(room, race, cards_on(boards[0]))


async def beat(server, winner, loser):
    """Play a quick match to its end, and return its result."""
    match = await meet(server, winner, loser)
    server.clock.advance(60)
    await finish(winner, match, 1)
    await finish(loser, match, 0)
    return await winner.event("result", race=match.race)


async def in_time(server, wire, type, step_s=1, **fields):
    """Let time pass until this event comes. For work that wakes by the clock and then reads."""
    while not wire.has(type, **fields):
        server.clock.advance(step_s)
        await asyncio.sleep(0.005)  # Or hours would pass while the worker starts.
        await wire.ok("ping")
    return await wire.event(type, **fields)


async def board_of(wire, **fields):
    return await wire.ok("leaderboard", game="chateau", **fields)


async def daily_status(wire, **fields):
    games = (await wire.ok("dailies", **fields))["games"]
    return next(each for each in games if each["game"] == "chateau")
