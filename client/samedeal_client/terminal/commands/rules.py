"""`samedeal rules`."""

import shutil
import textwrap

from samedeal_client.terminal.commands.game_words import GameWords
from samedeal_protocol import GAMES, find_game, rulebook


def rules(game: GameWords = None) -> None:
    """Show a game's rules, or list the games."""
    if game:
        chosen = find_game(" ".join(game))
        _print_items(chosen.title, rulebook.rules(chosen))
    else:
        rows = [f"{each.name:<20}{rulebook.summary(each)}" for each in GAMES.values()]
        print(*rows, "", "For a game in full: samedeal rules german", sep="\n")
    print()
    _print_items("Racing", rulebook.RACING)
    print()
    _print_items("Dailies and ratings", list(rulebook.COMPETITION.values()))


def _print_items(title: str, items: list[str]) -> None:
    width = max(20, min(shutil.get_terminal_size().columns, 100) - 1)
    print(title)
    for item in items:
        print(textwrap.fill(item, width, initial_indent="- ", subsequent_indent="  "))
