"""From a seed to cards. What this module computes must never change: records depend on it."""

import unicodedata
from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from samedeal_protocol.cards import Card
from samedeal_protocol.games import Game
from samedeal_protocol.moves import Move

DealKind = Literal["shuffled", "winnable"]
Grade = Literal["easy", "medium", "hard"]


class Deal(Struct, frozen=True):
    """What a race is played on. Secret until nobody can play it for a score."""

    kind: DealKind
    seed: str
    cards: tuple[Card, ...]
    proof: tuple[Move, ...] | None = None  # A winning line.
    grade: Grade | None = None


def shuffle(game: Game, seed: str) -> tuple[Card, ...]:
    """The game's pack in the order that this seed gives, on every machine and in every release."""
    prefix = f"samedeal/1/{_normal(seed)}/"
    order = sorted(range(len(game.pack)), key=lambda n: sha256(f"{prefix}{n}".encode()).digest())
    return tuple(game.pack[n] for n in order)


def shuffled_deal(game: Game, seed: str) -> Deal:
    return Deal("shuffled", _normal(seed), shuffle(game, seed))


def commitment(game: Game, seed: str, cards: Sequence[Card]) -> str:
    """The digest, published before a race, that binds the server to one deal."""
    return sha256(f"samedeal/1/{game.name}/{_normal(seed)}/{' '.join(cards)}".encode()).hexdigest()


def _normal(seed: str) -> str:
    return unicodedata.normalize("NFC", seed)
