"""Search: solvers, winnable deals, house bots, dead ends and post-mortems.

Everything here is pure and deterministic, and a budget counts positions, not time. A call can take
seconds, so none belongs on an event loop.
"""

from samedeal_server.solvers.analysis import ANALYSIS_BUDGET, analyse
from samedeal_server.solvers.bots import STRENGTHS, plan
from samedeal_server.solvers.dead_end import DEAD_END_BUDGET, is_dead_end
from samedeal_server.solvers.grades import DEFAULT_GRADE, GRADES
from samedeal_server.solvers.search import Solution, Verdict
from samedeal_server.solvers.solver import DEFAULT_BUDGET, solve
from samedeal_server.solvers.winnable import GradedDeal, winnable_deal

__all__ = [
    "ANALYSIS_BUDGET",
    "DEAD_END_BUDGET",
    "DEFAULT_BUDGET",
    "DEFAULT_GRADE",
    "GRADES",
    "STRENGTHS",
    "GradedDeal",
    "Solution",
    "Verdict",
    "analyse",
    "is_dead_end",
    "plan",
    "solve",
    "winnable_deal",
]
