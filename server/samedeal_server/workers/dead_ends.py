"""Looks for the proof that a German player has nothing more to gain."""

from samedeal_protocol.board import Board
from samedeal_protocol.messages.racing import DeadEndEvent
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.hosting.runner import Runner
from samedeal_server.room.step import DeadEndProved, SeekDeadEnd
from samedeal_server.solvers import is_dead_end
from samedeal_server.workers.worker import Worker

# One search for each player at most this often, however fast they move.
_REST_MS = 1000


async def seek(runner: Runner, worker: Worker, clock: Clock, code: str, job: SeekDeadEnd) -> None:
    room = runner.room(code)
    hosted = room.running if room else None
    if hosted is None or hosted.race.id != job.race or job.player in hosted.dead_ends.told:
        return
    seat = hosted.race.seats[job.player]
    seq, can_undo = seat.seq, seat.can_undo
    final = await worker.run(judge, seat.board, seat.score, can_undo)
    if final is not None:
        runner.submit(code, DeadEndProved(job.player, DeadEndEvent(job.race, seq, final)))
    await sleep(clock, _REST_MS)


def judge(board: Board, score: int, can_undo: bool) -> bool | None:
    """Returns None if no dead end is proved, and else whether undo cannot help either."""
    if not is_dead_end(board, score):
        return None
    while can_undo and board.trail:
        board.take_back(*board.trail[-1])
    return not can_undo or is_dead_end(board, score)
