"""What the server counts about itself. `metrics` publishes it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Meters:
    connections: int = 0
    players: int = 0  # With a connection here.
    moves: int = 0  # Stored ones.
    failed_commits: int = 0
    worker_restarts: int = 0
    evictions: Counter[str] = field(default_factory=Counter)  # By reason.
    time_commit: Callable[[float], None] = lambda seconds: None
