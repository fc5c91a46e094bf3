"""What the server counts about itself. `app/metrics.py` publishes it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Meters:
    connections: int = 0
    players: int = 0  # Those who have a connection to this process.
    moves: int = 0  # Those that were stored.
    failed_commits: int = 0
    worker_restarts: int = 0
    evictions: Counter[str] = field(default_factory=Counter)  # By reason.
    time_commit: Callable[[float], None] = lambda seconds: None
