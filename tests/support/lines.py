"""Known games, so that tests can reach each ending without the reference vectors."""

from typing import NamedTuple


class Line(NamedTuple):
    game: str
    seed: str
    moves: list[str]


def line(game, seed, moves):
    return Line(game, seed, moves.split())


# Found by Solvitaire 0.10.1.
CHATEAU_WIN = line(
    "chateau",
    "castle-193",
    "9-7 6-8 6-7 6-f 1-f 3-f 6-12 9-6 1-9 9-3 9-1 2-1 9-2 10-9 8-1 4-8 9-4 5-9 5-f 5-f 8-f 8-f "
    "5-9 9-7 8-5 5-9 8-5 5-2 8-10 9-5 11-8 5-9 11-5 5-10 11-5 5-9 9-7 9-5 12-7 5-9 12-5 5-9 "
    "12-5 3-2 3-f 10-f 11-10 5-3 12-11 12-f 1-f 2-f 2-f 2-f 9-5 11-9 2-12 2-f 2-f 1-f 1-f 10-f "
    "12-f 10-f 10-f 5-f 7-f 7-f 2-4 10-11 10-f 9-f 9-f 7-f 11-9 9-7 9-3 1-12 12-4 1-5 1-f 4-f "
    "4-f 4-f 4-f 7-f 7-f 4-2 4-f 7-f 7-f 5-f 7-f 2-7 3-10 10-7 3-11 3-f 3-f 3-f 7-f 7-f 11-f "
    "4-f 7-f 7-f 6-f 8-f",
)

# Found by a beam search that saw the stock.
GERMAN_WIN = line(
    "german",
    "ladder-7",
    "4-1 draw w-2 draw w-4 3-4 1-4 7-4 draw draw draw draw w-3 w-3 w-7 2-3 w-3 6-3 draw w-8 "
    "draw w-7 8-6 8-7 draw 6-7 w-3 draw w-7 2-7 draw w-3 1-3 draw draw draw w-1 5-1 w-2 w-5 "
    "draw w-2 draw w-2 draw draw draw w-4 w-6 draw w-7 draw w-5 1-8 1-5 draw 8-5 draw draw w-4 "
    "draw 7-2 draw w-3 6-3 2-7 draw w-1 w-1 draw draw w-4 draw w-3 2-6 2-4 draw 6-4 draw 7-4 "
    "w-4 draw draw w-6 draw draw draw w-6 2-6 draw w-6 5-1 w-2 7-6 draw w-6 5-2 w-6 5-8 5-6 "
    "draw w-3 8-6 w-5 w-8 w-7 draw w-7 w-6 1-6 5-3 4-7 draw w-1 draw draw draw w-7 2-5 2-7 w-7 "
    "w-5 draw draw draw w-2 draw w-6 draw w-5 draw w-2 3-2 draw w-1 draw w-2 8-2 4-2 draw draw "
    "w-1 w-1 draw w-8 draw draw draw w-2 8-2 7-8 7-2 8-2 draw draw draw w-1 draw w-1 draw draw "
    "w-7 draw w-1 w-1 5-8 5-2 5-7 draw w-6 8-2 w-5 draw w-5 7-8 7-5 8-5 draw 2-8 2-5 8-5 draw "
    "w-7 6-5 3-8 3-5 8-5 w-8 draw w-2 draw w-5 draw w-6 draw w-5 8-5 w-8 w-3 w-2 w-7 draw draw "
    "w-4 8-4 draw draw w-7 draw w-1 draw w-4 draw w-5 draw w-1 draw 4-1 7-8 2-8 6-8 w-8 draw "
    "w-6 draw w-8 draw w-4 draw w-2 draw w-8 w-8 draw w-7 w-7 w-8 draw draw w-2 draw draw w-8 "
    "draw w-8 w-8 w-8 w-8 draw w-4 draw w-3 w-3",
)

# After these, no move is legal.
DEAD_END = line(
    "chateau-double",
    "wall-5",
    "6-8 1-8 10-2 1-11 1-f 3-10",
)
