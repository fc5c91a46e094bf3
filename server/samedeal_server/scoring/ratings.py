"""Ratings, from openskill's Plackett-Luce model with its default settings."""

from collections.abc import Sequence
from typing import NamedTuple

# So that a newcomer's 25 shows as the familiar 1500.
_SCALE = 60


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def rating(self) -> int:
        return max(0, round(self.mu * _SCALE))


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    # Imported late: it is large, and many servers never see a rated race.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in skills]
    return [Skill(new.mu, new.sigma) for (new,) in model.rate(teams, ranks=list(map(float, ranks)))]
