"""A game's rules in words, made from its declaration so that the two cannot disagree."""

from samedeal_protocol.games import Game

RACING = [
    "Everybody gets the same deal, on a board of their own.",
    "Your score is the highest progress that you reached. The higher score wins, then less time.",
    "Undo costs only time. It never takes back a draw or a redeal, or anything before one.",
]


def summary(game: Game) -> str:
    """The aim, in one line."""
    way = "up" if game.step > 0 else "down"
    if game.foundations:
        return f"Send all {game.goal} cards home; piles build {way}, any suit"
    redeal = "; one redeal" if game.redeals else ""
    return f"Build {game.piles} piles of {game.pile_limit} {way}, any suit{redeal}"


def rules(game: Game) -> list[str]:
    """The rules, a sentence or two to an item."""
    decks = "One deck" if game.decks == 1 else "Two decks"
    way, turn = ("up", "King to Ace") if game.step > 0 else ("down", "Ace to King")
    wrap = f"wrapping from {turn}" if game.wraps else "without wrapping"
    limit = f" It holds at most {game.pile_limit} cards." if game.pile_limit else ""
    items = []
    if game.stock:
        items.append(
            f"{decks}: a card on each of {game.piles} piles, and {game.stock} in the stock."
        )
    else:
        aces = " The Aces start on the foundations." if game.aces_home else ""
        items.append(f"{decks}, dealt face up to {game.piles} piles.{aces}")
    items.append(f"A pile builds {way} by one rank regardless of suit, {wrap}.{limit}")
    items.append("Only a top card moves, one at a time. Any top card may fill an empty pile.")
    if game.stock:
        redeal = "Once, when the stock is empty, the waste turns over unshuffled."
        items.append("Draw from the stock to the waste at any time. The waste's top card may move.")
        items.append(redeal if game.redeals else "There is no redeal.")
    if game.foundations:
        items.append("Foundations build up in suit from Ace to King. A card does not come back.")
    place = "foundations" if game.foundations else "piles"
    items.append(f"Progress is the number of cards on the {place}. All {game.goal} win.")
    return items
