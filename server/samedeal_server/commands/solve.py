"""`samedeal-server solve`."""

import json
import textwrap
from typing import Annotated

import typer

from samedeal_protocol import GAMES, SamedealError, find_game, shuffle
from samedeal_server import solvers


def solve(
    game: Annotated[list[str], typer.Argument(help=f"One of {', '.join(GAMES)}.")],
    seed: Annotated[str, typer.Option(help="Any text.")],
    budget: Annotated[
        int, typer.Option(min=1, max=20_000_000, help="The most positions to search.")
    ] = solvers.DEFAULT_BUDGET,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say whether a seed's shuffle can be won, and how."""
    chosen = find_game(" ".join(game))
    if not seed:
        raise SamedealError("A seed cannot be empty")
    found = solvers.solve(chosen, shuffle(chosen, seed), budget)
    searched = f"{found.positions:,} positions"
    if as_json:
        print(
            json.dumps(
                {"verdict": found.verdict, "moves": found.moves, "positions": found.positions}
            )
        )
    elif found.verdict == "won":
        sight = " The search saw the stock, as no player does." if chosen.stock else ""
        print(f"Won in {len(found.moves)} moves, after {searched}.{sight}")
        print(textwrap.fill(" ".join(found.moves), 78, break_on_hyphens=False))
    elif found.verdict == "lost":
        print(f"Lost: none of its {searched} leads to a win.")
    else:
        print(f"Unknown: {searched} did not settle it. A larger --budget may.")
