"""The keys that pick a card up, put it down, draw and undo. They are the same on every table."""

from typing import NamedTuple

from samedeal_client.terminal.moves.parsing import tops
from samedeal_client.terminal.screen.drawing.table import PILE_KEYS
from samedeal_protocol import Board, Move

# The number row goes on with these, for those who would rather not reach for a, b and c.
ALIASES = {"0": "a", "-": "b", "=": "c", " ": "d", "z": "u", "backspace": "u", "f1": "?"}


class KeyEffect(NamedTuple):
    picked: str | None = None  # The place whose top card is in hand now.
    move: Move | None = None
    problem: str = ""


def touch(board: Board, picked: str | None, key: str) -> KeyEffect:
    """What the key does with that card in hand. Any other key puts the card back."""
    game = board.game
    keys = list(PILE_KEYS[: game.piles])
    if key in keys:
        return _touch_place(board, picked, str(keys.index(key) + 1))
    if key == "w" and game.stock:
        return _touch_place(board, None if picked != "w" else picked, "w")
    if key == "f" and game.foundations:
        return (
            KeyEffect(move=f"{picked}-f")
            if picked
            else KeyEffect(problem="Pick a pile first, then f")
        )
    if key == "d" and game.stock:
        return KeyEffect(move="redeal" if "redeal" in board.legal() else "draw")
    return KeyEffect(move={"r": "redeal", "u": "undo"}.get(key))


def _touch_place(board: Board, picked: str | None, place: str) -> KeyEffect:
    if picked is None and place in tops(board):
        return KeyEffect(picked=place)
    if picked is None:
        return KeyEffect(problem="The waste is empty" if place == "w" else f"Pile {place} is empty")
    if picked != place:
        return KeyEffect(move=f"{picked}-{place}")
    return KeyEffect(move=f"{place}-f" if f"{place}-f" in board.legal() else None)
