"""The games, each a declaration over the pile rules in `board`."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property

from samedeal_protocol.cards import DECK, RANK_OF, SUITS, Card
from samedeal_protocol.errors import Refused, quoted


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    decks: int
    piles: int
    dealt: int  # Cards dealt face up, round the piles. The rest are the stock.
    step: int  # A pile builds up (+1) or down (-1), regardless of suit.
    wraps: bool  # King and Ace are neighbours.
    pile_limit: int | None = None
    foundations: str = ""  # The suit of each one.
    aces_home: bool = False  # The Aces start on the foundations.
    redeals: int = 0

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """The fresh pack, which a seed shuffles."""
        return tuple(c for c in DECK * self.decks if not (self.aces_home and c[0] == "A"))

    @cached_property
    def wants(self) -> dict[Card, int | None]:
        """The rank that may be built on each card, if there is one."""
        following = {card: rank + self.step for card, rank in RANK_OF.items()}
        if self.wraps:
            return {card: (rank - 1) % 13 + 1 for card, rank in following.items()}
        return {card: rank if 1 <= rank <= 13 else None for card, rank in following.items()}

    @cached_property
    def homes(self) -> dict[str, list[int]]:
        """For each suit, the indexes of its foundations."""
        return {
            suit: [n for n, own in enumerate(self.foundations) if own == suit] for suit in SUITS
        }

    @cached_property
    def stock(self) -> int:
        """How many cards start face down."""
        return len(self.pack) - self.dealt

    @cached_property
    def goal(self) -> int:
        """The progress that wins."""
        return len(DECK) * self.decks


_GERMAN = Game("german", "German", decks=2, piles=8, dealt=8, step=1, wraps=True, pile_limit=13)
_CHATEAU = Game(
    "chateau", "Chateau", decks=1, piles=12, dealt=52, step=-1, wraps=False, foundations="CDHS"
)

GAMES: dict[str, Game] = {
    game.name: game
    for game in (
        _GERMAN,
        replace(_GERMAN, name="german-redeal", title="German Redeal", redeals=1),
        replace(_GERMAN, name="german-down", title="German Down", step=-1),
        replace(_GERMAN, name="german-down-redeal", title="German Down Redeal", step=-1, redeals=1),
        _CHATEAU,
        replace(
            _CHATEAU,
            name="chateau-double",
            title="Chateau Double",
            decks=2,
            dealt=96,
            foundations="CCDDHHSS",
            aces_home=True,
        ),
    )
}


def find_game(text: str) -> Game:
    """The game that a person means by `German`, `Château` or `double chateau`.

    Raises Refused, naming the choices, if that is none or several.
    """
    if text in GAMES:
        return GAMES[text]
    letters = unicodedata.normalize("NFKD", text).casefold()
    words = set(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))
    close = []
    for game in GAMES.values():
        parts = set(game.name.split("-"))
        if words == parts:
            return game
        if words and all(any(part.startswith(word) for part in parts) for word in words):
            close.append(game)
    if len(close) == 1:
        return close[0]
    if close:
        raise Refused("bad_request", f"{quoted(text)} could be {_either(close)}")
    choices = _either(list(GAMES.values()))
    raise Refused("bad_request", f"There is no game {quoted(text)}: choose {choices}")


def _either(games: list[Game]) -> str:
    return ", ".join(game.name for game in games[:-1]) + f" or {games[-1].name}"
