"""The figures of docs/learning.md: `python -m tests.benchmarks.teaching`.

Every seed is fixed, so all but the times repeat exactly. Times are CPU time on one core.
"""

import argparse
from math import sqrt
from random import Random
from statistics import mean, median, stdev
from time import process_time

from samedeal_protocol import GAMES, Position
from samedeal_server.solvers import DEFAULT_GRADE, plan
from samedeal_server.solvers.players import play_out
from samedeal_server.teaching.hints import hint
from samedeal_server.teaching.reviews import review
from tests.benchmarks.deals import STRONG, percentile, supply

MOST_HINTS = 2000  # In one game. More would mean that they go round in a circle.
RANDOM_MOVES = 12


def timed(times, function, *arguments):
    started = process_time()
    result = function(*arguments)
    times.append(process_time() - started)
    return result


def position_after(game, cards, moves):
    position = Position(game, cards)
    for move in moves:
        position.play(move)
    return position


def follow_hints(game, cards, moves, times):
    """The board and the moves once the hints have run out. They are given no winning line."""
    position, moves = position_after(game, cards, moves), list(moves)
    for _ in range(MOST_HINTS):
        if position.board.won:
            break
        if not (move := timed(times, hint, game.name, cards, moves, None).move):
            break
        position.play(move)
        moves.append(move)
    else:
        raise AssertionError(f"The hints did not end on this deal: {' '.join(cards)}")
    return position.board, moves


def random_opening(game, cards, seed):
    position, chance, moves = Position(game, cards), Random(seed), []
    while len(moves) < RANDOM_MOVES and (legal := position.board.legal()):
        moves.append(chance.choice(legal))
        position.play(moves[-1])
    return moves


def easy_game(game, cards, seed):
    position, moves = Position(game, cards), []
    while planned := plan(position.board, "easy", seed):
        for move in planned:
            position.play(move)
        moves += planned
    return moves


def placed_after(game, cards, moves):
    position = position_after(game, cards, moves)
    play_out(STRONG, position)
    return position.board.progress


def interval(values):
    """The mean and its 95% confidence interval, by the normal approximation."""
    middle = mean(values)
    margin = 1.96 * stdev(values) / sqrt(len(values)) if len(values) > 1 else float("inf")
    return middle, middle - margin, middle + margin


def spread(times):
    figures = (median(times), percentile(times, 0.99), max(times))
    return "median {:.1f} ms, p99 {:.0f} ms, most {:.0f} ms".format(*(1000 * t for t in figures))


def hints(game, deals):
    """Print the figures, and yield each target with whether it was met."""
    times = []
    openings = {"the start": [[]] * len(deals)}
    if not game.stock:
        slips = [random_opening(game, cards, n) for n, cards in enumerate(deals)]
        openings[f"{RANDOM_MOVES} random moves"] = slips
    for name, starts in openings.items():
        games = [follow_hints(game, *each, times) for each in zip(deals, starts, strict=True)]
        wins = mean(board.won for board, _ in games)
        print(
            f"  hints from {name} on {len(deals)} deals: win {wins:.1%}, "
            f"score {mean(board.progress for board, _ in games):.1f}, "
            f"median {median(len(moves) for _, moves in games):.0f} moves",
            flush=True,
        )
        least = 0.45 if game.stock else 1
        yield f"hints from {name} win {least:.0%}", wins >= least
    print(f"  {len(times)} hints: {spread(times)}")
    yield "median hint under 100 ms", median(times) < 0.1


def reviews(game, deals):
    times, gains, estimates = [], [], []
    for seed, cards in enumerate(deals):
        moves = easy_game(game, cards, seed)
        moments = timed(times, review, game.name, cards, moves, None).moments
        if game.stock and moments:
            top = moments[0]
            before = moves[: top.move_number - 1]
            better, made = (placed_after(game, cards, [*before, m]) for m in (top.better, top.move))
            gains.append(better - made)
            estimates.append(top.cost)
    print(f"  {len(times)} reviews of the easy bot: {spread(times)}")
    yield "median review under 3 s", median(times) < 3
    if game.stock:
        gain, low, high = interval(gains or [0])
        print(
            f"  the better move at {len(gains)} top moments: {gain:+.2f} cards "
            f"(95% interval {low:+.2f} to {high:+.2f}; estimated {mean(estimates or [0]):+.2f}), "
            f"more in {sum(n > 0 for n in gains)}, fewer in {sum(n < 0 for n in gains)}"
        )
        yield "the better move places more cards", low > 0


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES, help="default: chateau, german")
    parser.add_argument("--deals", type=int, default=200, help="for each game")
    parser.add_argument("--seed", default="teaching", help="another gives other deals")
    options = parser.parse_args(arguments)
    missed = []
    for name in options.game or ("chateau", "german"):
        print(name, flush=True)
        game = GAMES[name]
        deals = supply(game, DEFAULT_GRADE, options.deals, options.seed).deals
        for measure in (hints, reviews):
            missed += [f"Missed in {name}: {aim}" for aim, met in measure(game, deals) if not met]
    print("\n".join(missed) or "Every target is met")
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
