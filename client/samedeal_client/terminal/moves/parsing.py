"""Moves as people type them: `3 7`, `3>7`, `W 2`, `d`, `10h`, `4 ♥`, `9s to 10h`."""

import re
import unicodedata

from samedeal_client.terminal.moves.layouts import latin
from samedeal_protocol import Board, Card, IllegalMove, MalformedMove, Move, card_label
from samedeal_protocol.errors import quoted

_WORDS = {
    "d": "draw",
    "draw": "draw",
    "r": "redeal",
    "redeal": "redeal",
    "u": "undo",
    "undo": "undo",
}
_PLACES = {"w": "w", "waste": "w", "f": "f", "foundation": "f", "h": "f", "home": "f"}
_FILLERS = ("to", "on", "onto", "move", "pile", "from")
_SUITS = {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡❤", "spades": "♠♤"}
# A sign becomes a word, because the `h` of hearts also stands for home.
_SIGNS = str.maketrans({sign: f" {suit} " for suit, signs in _SUITS.items() for sign in signs})
_CARD = re.compile(r"(10|[2-9atjqk])([cdhs])")
_SPACED_CARD = re.compile(
    r"\b(10|[2-9atjqk]|ace|ten|jack|queen|king) +(?:of +)?([cdhs]|(?:club|diamond|heart|spade)s?)\b"
)


def read_move(typed: str, board: Board) -> Move:
    """The move that the text means. Whether it is legal is for the server to say.

    Raises Refused if it means none, or several, and then names the choices.
    """
    text = latin(unicodedata.normalize("NFKC", typed).lower()).translate(_SIGNS)
    _require_card_or_pile(text, board)
    text = _SPACED_CARD.sub(lambda card: card[1].replace("10", "t")[0] + card[2][0], text)
    words = [word for word in re.findall(r"[^\W_]+", text) if word not in _FILLERS]
    if len(words) == 1:
        if words[0] in _WORDS:
            return _WORDS[words[0]]
        words = _split(words[0], board)
    sources = _places(words[0], board) if 1 <= len(words) <= 2 else []
    targets = _places(words[1], board) if len(words) == 2 and sources else None
    if not sources or "f" in sources or targets in ([], ["w"]):
        raise MalformedMove(f"{quoted(typed.strip())} is not a move: type 3 7, a card, or help")
    if targets and len(sources) == len(targets) == 1:
        return f"{sources[0]}-{targets[0]}"
    return _only_choice(sources, targets, board)


def _require_card_or_pile(text: str, board: Board) -> None:
    """`4 h` is a card, unless it could also be a move from pile 4 that sends another card home."""
    if (found := re.fullmatch(r"\s*(10|[2-9]) +h\s*", text)) and f"{found[1]}-f" in board.legal():
        number = found[1]
        if tops(board)[number] != number.replace("10", "T") + "H":
            raise MalformedMove(f"That could be a card or a pile: type {number}h or {number} f")


def _split(word: str, board: Board) -> list[str]:
    """`w2`, `3f` and `37` are two places run together, unless they name a pile or a card."""
    if word.isdecimal() and len(word) < 3 and int(word) <= len(board.piles):
        return [word]
    pair = re.fullmatch(r"(w)([0-9]+)|([0-9]+)(f)|([1-9])([1-9])", word)
    return [part for part in pair.groups() if part] if pair else [word]


def _places(word: str, board: Board) -> list[str]:
    if word in _PLACES:
        return [_PLACES[word]]
    if re.fullmatch(r"0?[1-9]|[1-9][0-9]", word):
        return [str(int(word))]
    if match := _CARD.fullmatch(word):
        card = (match[1].replace("10", "t") + match[2]).upper()
        places = [place for place, top in tops(board).items() if top == card]
        if not places:
            raise IllegalMove(f"{card_label(card)} is not on top of any pile")
        return places
    return []


def tops(board: Board) -> dict[str, Card]:
    """The cards that could move, by the name of their place."""
    places = {str(number): pile for number, pile in enumerate(board.piles, 1)} | {"w": board.waste}
    return {place: cards[-1] for place, cards in places.items() if cards}


def _only_choice(sources: list[str], targets: list[str] | None, board: Board) -> Move:
    card = tops(board).get(sources[0])
    if card is None:
        return f"{sources[0]}-1"  # The server will say what is wrong with the source.
    choices: dict[tuple[str, str], Move] = {}
    for move in board.legal():
        source, _, target = move.partition("-")
        if source in sources and (targets is None or target in targets):
            empty = target != "f" and not board.piles[int(target) - 1]
            choices.setdefault((source, "" if empty else target), move)  # Spaces are all alike.
    moves = list(choices.values())
    if len(moves) == 1:
        return moves[0]
    if moves:
        raise MalformedMove(
            f"{card_label(card)} has a choice: {', '.join(moves[:-1])} or {moves[-1]}"
        )
    if targets:
        return f"{sources[0]}-{targets[0]}"
    raise IllegalMove(f"{card_label(card)} has nowhere to go")
