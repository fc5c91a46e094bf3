"""Plays a strategy on a fixed series of deals, with no server."""

import random
import subprocess
import threading
import traceback
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from samedeal_client import Refused, SamedealError, Strategy
from samedeal_client.strategy import moves_in
from samedeal_client.terminal.identity.profile import home
from samedeal_client.terminal.play.private_server import server_program
from samedeal_protocol import Card, Game
from samedeal_protocol.deals import Grade
from samedeal_protocol.errors import quoted
from samedeal_protocol.seat import Seat

_MOST_MOVES = 10_000  # A server allows no more in one game.


class BenchDeal(msgspec.Struct, frozen=True):
    number: int
    cards: tuple[Card, ...]
    scores: dict[str, int]  # Each house bot's, by its strength.


def deals(game: Game, grade: Grade, count: int) -> Iterator[BenchDeal]:
    """The first deals of the series. They are slow to make, so each is saved for the next run."""
    folder = home() / "bench" / version("samedeal") / f"{game.name}-{grade}"
    for number in range(1, count + 1):
        try:
            saved = msgspec.json.decode((folder / f"{number}.json").read_bytes(), type=BenchDeal)
        except (OSError, ValueError):
            yield from _new_deals(folder, game.name, grade, str(number), str(count))
            return
        yield saved


def _new_deals(folder: Path, *arguments: str) -> Iterator[BenchDeal]:
    command = [server_program(), "bench-deals", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as dealer:
        assert dealer.stdout
        try:
            for line in dealer.stdout:
                deal = msgspec.json.decode(line, type=BenchDeal)
                with suppress(OSError):  # Then the next run makes it again.
                    folder.mkdir(parents=True, exist_ok=True)
                    (folder / f"{deal.number}.json").write_bytes(line)
                yield deal
            if dealer.wait():
                raise SamedealError("samedeal-server could not make the deals")
        finally:
            dealer.kill()


def score(strategy: Strategy, game: Game, deal: BenchDeal, limit_s: int) -> int:
    """Raises SamedealError, naming the deal and the move, if the strategy fails."""
    seat = Seat(game, deal.cards, undo=True)
    fault: Future[str | None] = Future()
    random.seed(deal.number)  # So that a strategy that uses chance repeats itself too.
    # A call that never returns cannot be stopped, so it is left behind in a thread.
    threading.Thread(target=lambda: fault.set_result(_play(strategy, seat)), daemon=True).start()
    late = f"was still playing after {limit_s} s. Allow longer with --limit"
    if why := fault.result() if wait([fault], limit_s).done else late:
        raise SamedealError(f"On deal {deal.number}, at move {seat.seq + 1}, the strategy {why}")
    return seat.score


def _play(strategy: Strategy, seat: Seat) -> str | None:
    """Returns what the strategy did wrong, if anything."""
    while seat.playing:
        if seat.seq >= _MOST_MOVES:
            return f"had not ended, and was playing {' '.join(seat.moves[-4:])}. None stops a game"
        try:
            answer = strategy(seat.board.copy())
        except BaseException as error:
            return f"raised {described(error)}"
        try:
            moves = moves_in(answer)
        except Refused as refusal:
            return f"gave a wrong answer: {refusal}"
        if not moves:
            seat.stop()
        for move in moves:
            try:
                if seat.playing:
                    seat.play(move, 0)
            except Refused as refusal:
                return f"played {quoted(move)}. {refusal}"
    return None


def described(error: BaseException) -> str:
    """An error in an author's code, with the innermost line of it that is not a library's."""
    frames = traceback.extract_tb(error.__traceback__)
    libraries = (str(Path(traceback.__file__).parent), "<")
    own = [f for f in frames if not f.filename.startswith(libraries)]
    own = [
        f for f in own if not {"samedeal_protocol", "samedeal_client"} & {*Path(f.filename).parts}
    ]
    where = f", in line {own[-1].lineno} of {Path(own[-1].filename).name}" if own else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + where
