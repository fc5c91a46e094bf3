"""The house bots' accounts. Their ids are stored in rooms and records."""

from samedeal_protocol.messages.base import Player, Strength

HOUSE: dict[Strength, Player] = {
    "easy": Player("house-easy", "House Easy", bot=True),
    "medium": Player("house-medium", "House Medium", bot=True),
    "hard": Player("house-hard", "House Hard", bot=True),
}
STRENGTH_OF = {player.id: strength for strength, player in HOUSE.items()}


def is_house(player: str) -> bool:
    return player in STRENGTH_OF
