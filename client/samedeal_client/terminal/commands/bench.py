"""`samedeal bench`."""

import inspect
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Annotated, cast

import typer
from rich.console import Console
from rich.progress import track

from samedeal_client import SamedealError, Strategy
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.game_words import GameWords
from samedeal_client.terminal.play import benchmark
from samedeal_client.terminal.text import bench_table
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.printing import say
from samedeal_protocol.errors import quoted


def bench(
    strategy: Annotated[str, typer.Argument(help="A function: FILE.py:NAME or MODULE:NAME.")],
    game: GameWords = None,
    deals: Annotated[
        int, typer.Option(min=bench_table.FEWEST_DEALS, max=10_000, help="How many to play.")
    ] = 50,
    grade: options.DealGrade = None,
    limit: options.DealLimit = "60s",
) -> None:
    """Play your bot's strategy on fixed deals beside the house bots. It needs no server."""
    chosen, limit_s, grade = options.game(game), options.seconds(limit), grade or "medium"
    name, function = _load(strategy)
    own: list[int] = []
    house: dict[str, list[int]] = {}
    series = benchmark.deals(chosen, grade, deals)
    console = Console(stderr=True)
    hidden = not console.is_terminal
    for deal in track(series, "Playing", deals, console=console, transient=True, disable=hidden):
        own.append(benchmark.score(function, chosen, deal, limit_s))
        for strength, score in deal.scores.items():
            house.setdefault(strength, []).append(score)
    say(f"{chosen.title}: {deals} winnable deals of {grade} grade, with {chosen.goal} cards each")
    say(*bench_table.table(name, own, house, chosen.goal, Charset.detect()))


def _load(typed: str) -> tuple[str, Strategy]:
    source, _, name = typed.strip().rpartition(":")
    if not (source and name.isidentifier()):
        raise SamedealError(f"{quoted(typed)} names no function: write FILE.py:NAME or MODULE:NAME")
    path = Path(source).expanduser() if source.endswith(".py") else None
    if path and not path.is_file():
        raise SamedealError(f"There is no file {source}")
    # As when Python runs a file or a module, its neighbours can be imported.
    sys.path.insert(0, str(path.resolve().parent if path else Path.cwd()))
    try:
        names = vars(_import_file(path) if path else import_module(source))
    except (Exception, SystemExit) as error:
        raise SamedealError(f"Loading {source} raised {benchmark.described(error)}") from None
    if not callable(function := names.get(name)):
        raise SamedealError(f"{source} has no function {name}")
    if inspect.iscoroutinefunction(function):
        raise SamedealError(f"{name} is async, but a strategy is a plain function of a board")
    return name, cast(Strategy, function)


def _import_file(path: Path) -> ModuleType:
    """Under a name of its own, because a file may be called `random.py`."""
    spec = spec_from_file_location("samedeal_strategy", path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
