"""Plays the house bots' seats, through the same requests as anybody else."""

import asyncio

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.racing import BoardEvent, Done, GetBoard, MakeMove
from samedeal_protocol.moves import Move
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.house import HOUSE, STRENGTH_OF, is_house
from samedeal_server.room.racing.race import Race
from samedeal_server.room.step import Ask, DriveBot
from samedeal_server.solvers.bots import after, first_plan, plan
from samedeal_server.solvers.paced import thinking_ms
from samedeal_server.workers.worker import Worker


async def drive(runner: Runner, worker: Worker, clock: Clock, code: str, job: DriveBot) -> None:
    """Play until the seat ends. It begins from the room's board, so a restart loses nothing."""
    strength, room = STRENGTH_OF[job.player], runner.room(code)
    if room is None or room.running is None or room.running.race.id != job.race:
        return
    bot, race = HOUSE[strength], room.running.race
    seat, planner = race.seats[bot.id], first_plan
    ahead: asyncio.Task[list[Move]] | None = None

    def last_move_ms() -> int:
        return race.starts_at + sum(seat.times[-1:])

    try:
        while seat.playing and not _settled(race):
            view = await runner.ask(code, Ask(bot, GetBoard(race.id)))
            assert isinstance(view, BoardEvent)
            board = view.board(race.game)
            moves = await (
                ahead or worker.run_by(last_move_ms(), planner, board, strength, race.id)
            )
            if not moves:
                break
            numbered = list(enumerate(moves, view.seq + 1))
            thinking = [thinking_ms(race.id, strength, seq, move) for seq, move in numbered]
            planner = plan
            if not race.game.stock:  # Nothing is hidden, so it can think while it plays.
                due_ms, then = last_move_ms() + sum(thinking), after(board, moves)
                ahead = asyncio.create_task(worker.run_by(due_ms, plan, then, strength, race.id))
            for (seq, move), think_ms in zip(numbered, thinking, strict=True):
                left_ms = last_move_ms() + think_ms - clock.now().steady_ms
                if _people_play(race) and left_ms > 0:
                    await sleep(clock, left_ms)
                elif _settled(race):
                    break
                await runner.ask(code, Ask(bot, MakeMove(race.id, seq, move), think_ms=think_ms))
        await runner.ask(code, Ask(bot, Done(race.id)))
    except Refused as refusal:
        if refusal.code not in ("not_playing", "not_found"):
            raise
    finally:
        if ahead:
            ahead.cancel()
            await asyncio.gather(ahead, return_exceptions=True)


def _people_play(race: Race) -> bool:
    """Once none does, a bot's moves are made at once, so that nobody waits. Their stamps stay."""
    return any(seat.playing and not is_house(player) for player, seat in race.seats.items())


def _settled(race: Race) -> bool:
    """Whether every person has finished the whole game, so that no bot can pass one."""
    if race.policy.bots_play_out:
        return False
    return all(seat.status == "won" for player, seat in race.seats.items() if not is_house(player))
