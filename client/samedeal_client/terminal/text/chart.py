"""Scores over time, drawn in characters."""

from collections.abc import Sequence

from samedeal_protocol.replay import Playback, point_at

# A braille character is a grid of dots, two wide and four high. These are their bits.
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_BLANK = 0x2800
_BARS = "▁▂▃▄▅▆▇█"
MOST_CURVES = 6


def plot(
    playback: Playback, width: int, height: int, *, dots: bool
) -> dict[tuple[int, int], tuple[str, int]]:
    shown, goal = playback.curves[:MOST_CURVES], playback.game.goal
    return curves(shown, playback.length_ms, goal, width, height, dots=dots)


def curves(
    shown: list[list[tuple[int, int]]],
    length: int,
    goal: int,
    width: int,
    height: int,
    *,
    dots: bool,
) -> dict[tuple[int, int], tuple[str, int]]:
    """By column and row: a character, and whose it is. Without `dots` it is the player's number."""
    across, down = (2, 4) if dots else (1, 1)
    lowest = shown[0][0][1]
    cells: dict[tuple[int, int], tuple[str, int]] = {}
    for player, curve in reversed(list(enumerate(shown))):
        for x in range(width * across):
            _, score = point_at(curve, length * x / (width * across - 1))
            y = round((height * down - 1) * (goal - score) / (goal - lowest))
            place, mark = (x // across, y // down), str(player + 1)
            if dots and x < (width - 1) * across:
                earlier = ord(cells[place][0]) if place in cells else _BLANK
                mark = chr(earlier | _DOTS[x % across][y % down])
            cells[place] = mark, player
    return cells


def bars(values: Sequence[int]) -> str:
    """A character for each value, from the lowest of them to the highest."""
    low, spread, top = min(values), max(values) - min(values), len(_BARS) - 1
    return "".join(_BARS[round(top * (v - low) / spread) if spread else top // 2] for v in values)
