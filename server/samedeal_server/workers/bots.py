"""Plays the house bots' seats, through the same requests as anybody else."""

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.racing import BoardEvent, Done, GetBoard, MakeMove
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.house import HOUSE, STRENGTH_OF, is_house
from samedeal_server.room.racing.race import Race
from samedeal_server.room.step import Ask, DriveBot
from samedeal_server.solvers import plan
from samedeal_server.solvers.paced import thinking_ms
from samedeal_server.workers.worker import Worker


async def drive(runner: Runner, worker: Worker, clock: Clock, code: str, job: DriveBot) -> None:
    """Play until the seat ends. It keeps nothing between plans, so a restart loses nothing."""
    strength, room = STRENGTH_OF[job.player], runner.room(code)
    if room is None or room.running is None or room.running.race.id != job.race:
        return
    bot, race = HOUSE[strength], room.running.race
    seat = race.seats[bot.id]
    try:
        while seat.playing and not _settled(race):
            view = await runner.ask(code, Ask(bot, GetBoard(race.id)))
            assert isinstance(view, BoardEvent)
            moves = await worker.run(plan, view.board(race.game), strength, race.id)
            for seq, move in enumerate(moves, view.seq + 1):
                think_ms = thinking_ms(race.id, strength, seq, move)
                due_ms = race.starts_at + sum(seat.times[-1:]) + think_ms
                if _people_play(race) and (left_ms := due_ms - clock.now().steady_ms) > 0:
                    await sleep(clock, left_ms)
                elif _settled(race):
                    break
                await runner.ask(code, Ask(bot, MakeMove(race.id, seq, move), think_ms=think_ms))
            if not moves:
                break
        await runner.ask(code, Ask(bot, Done(race.id)))
    except Refused as refusal:
        if refusal.code not in ("not_playing", "not_found"):
            raise


def _people_play(race: Race) -> bool:
    """Once none does, a bot's moves are made at once, so that nobody waits. Their stamps stay."""
    return any(seat.playing and not is_house(player) for player, seat in race.seats.items())


def _settled(race: Race) -> bool:
    """Whether every person has finished the whole game, so that no bot can pass one."""
    if race.policy.bots_play_out:
        return False
    return all(seat.status == "won" for player, seat in race.seats.items() if not is_house(player))
