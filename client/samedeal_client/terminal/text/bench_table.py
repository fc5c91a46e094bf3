"""A benchmark's scores as a table, with 95% confidence intervals."""

import math
import textwrap
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.columns import columns
from samedeal_client.terminal.text.wording import LINE_WIDTH

_Z = NormalDist().inv_cdf(0.975)
FEWEST_DEALS = 5
_NOTE = (
    "In brackets: 95% confidence intervals. Your lead is in cards, and is measured deal by deal. "
    "If its interval includes 0, these deals do not show which of you is stronger."
)


def table(
    name: str, own: list[int], house: dict[str, list[int]], goal: int, charset: Charset
) -> list[str]:
    """Each list has a score for each deal, in the same order."""
    rows = [["Player", "Won", "Cards", "Your lead"], [name, *_figures(own, goal), ""]]
    for strength, scores in house.items():
        leads = [mine - theirs for mine, theirs in zip(own, scores, strict=True)]
        lead = "{:+.1f} ({:+.1f} to {:+.1f})".format(*mean_interval(leads, -goal, goal))
        rows.append([f"House {strength.title()}", *_figures(scores, goal), lead])
    return [*columns(rows, "<>>>", charset), *textwrap.wrap(_NOTE, LINE_WIDTH)]


def _figures(scores: list[int], goal: int) -> list[str]:
    return [
        "{:.0%} ({:.0%} to {:.0%})".format(*share_interval(scores.count(goal), len(scores))),
        "{:.1f} ({:.1f} to {:.1f})".format(*mean_interval(scores, 0, goal)),
    ]


def mean_interval(values: Sequence[int], least: int, most: int) -> tuple[float, float, float]:
    """The mean and Student's interval, kept within the values that are possible."""
    df, z, mean = len(values) - 1, _Z, fmean(values)
    # The Cornish-Fisher series for Student's t. From FEWEST_DEALS on, it is right to 0.3%.
    t = z + (z**3 + z) / (4 * df) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * df**2)
    t += (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * df**3)
    margin = t * stdev(values) / math.sqrt(len(values))
    return mean, max(least, mean - margin), min(most, mean + margin)


def share_interval(wins: int, games: int) -> tuple[float, float, float]:
    """The share and Wilson's interval, which also holds when every game is won, or none."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return wins / games, max(0.0, centre - margin), centre + margin
