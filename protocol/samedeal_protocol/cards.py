"""Cards are two characters of text: a rank and a suit, such as `TD`."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

# Ace is 1 and King is 13.
RANK_OF: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

_SPOKEN = {1: "an Ace", 8: "an 8", 11: "a Jack", 12: "a Queen", 13: "a King"}


def card_of(rank: int, suit: str) -> Card:
    return DECK[SUITS.index(suit) * 13 + rank - 1]


def card_label(card: Card) -> str:
    """The card as it is printed for people: `10♦`."""
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]


def spoken_rank(rank: int) -> str:
    """The rank with its article: `an 8`, `a Jack`."""
    return _SPOKEN.get(rank, f"a {rank}")
