"""Hints and reviews in words."""

from collections.abc import Sequence
from textwrap import wrap

from samedeal_client import Address
from samedeal_client.terminal.text import wording
from samedeal_protocol import GAMES, Board, Move, Position, Record, RecordedSeat, card_label
from samedeal_protocol.messages.teaching import Hint, Moment, Review


def spoken(board: Board, move: Move) -> str:
    """Such as `7♦ from the waste to pile 3`."""
    source, _, target = move.partition("-")
    if not target:
        return move
    cards = board.waste if source == "w" else board.piles[int(source) - 1]
    origin = "the waste" if source == "w" else f"pile {source}"
    place = "its foundation" if target == "f" else f"pile {target}"
    return f"{card_label(cards[-1])} from {origin} to {place}"


def hint(found: Hint) -> str:
    return f"Hint ({found.move}): {found.reason}" if found.move else found.reason


def boards(record: Record, moves: Sequence[Move]) -> list[Board]:
    """The board before each of these moves, and after the last."""
    position = Position(GAMES[record.game], record.cards)
    found = [position.board.copy()]
    for move in moves:
        position.play(move)
        found.append(position.board.copy())
    return found


def seat_in(record: Record, review: Review) -> RecordedSeat:
    return next(row for row in record.players if row.player == review.player)


def cost(moment: Moment) -> str:
    cards = round(moment.cost)
    return f", which cost about {cards} card{'' if cards == 1 else 's'}" if cards > 0 else ""


def review(record: Record, found: Review, server: Address | None) -> list[str]:
    """With a `server`, each moment has the command that tries it again."""
    game, seat = GAMES[record.game], seat_in(record, found)
    before = boards(record, [move for _, move in seat.moves])
    result = f"{seat.score}/{game.goal} in {wording.moves(len(seat.moves))}"
    lines = [f"Review of {wording.name_of(seat)}'s game of {game.title}: {result}."]
    lines += wrap(found.summary, wording.LINE_WIDTH)
    for moment in found.moments:
        board, number = before[moment.move_number - 1], moment.move_number
        lines += ["", f"Move {number}{cost(moment)}"]
        lines.append(f"Played {moment.move}: {spoken(board, moment.move)}")
        lines.append(f"Better {moment.better}: {spoken(board, moment.better)}")
        lines += wrap(moment.reason, wording.LINE_WIDTH)
        if server:
            flags = f"--from-race {record.race} --player {seat.player} --from-move {number}"
            lines.append(
                f"Try again from here: samedeal practice {flags}{wording.server_flag(server)}"
            )
    if not found.line:
        return [*lines, "", "No win is known for this deal."]
    line = wrap(" ".join(found.line), wording.LINE_WIDTH, break_on_hyphens=False)
    return [*lines, "", "This wins from the start:", *line]
