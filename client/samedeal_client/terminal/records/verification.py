"""What `samedeal verify` checks and prints."""

from samedeal_client import SamedealError
from samedeal_client.terminal.text import results
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol import GAMES, Record
from samedeal_protocol.verification import FalseRecord, is_steered, verify


def require_true(record: Record, commitment: str | None = None) -> None:
    """Raise SamedealError if the record is false, or lacks the commitment seen before the race."""
    try:
        verify(record)
        if commitment is not None and commitment.strip().lower() != record.commitment:
            raise FalseRecord(f"Its commitment is {record.commitment}, not the one that you gave")
    except FalseRecord as error:
        raise SamedealError(f"The record does not hold. {error}") from None


def report(record: Record, commitment: str | None, charset: Charset) -> list[str]:
    """Check the record, and return the lines that describe it. Raises if it does not hold."""
    require_true(record, commitment)
    game = GAMES[record.game]
    origin = "steered to be winnable" if is_steered(record) else "the seed's shuffle"
    moves = sum(len(row.moves) for row in record.players)
    lines = [
        f"The record holds: {game.title}, race {record.race}.",
        f"Commitment {record.commitment}",
        f"The cards are a whole pack, match the commitment, and are {origin}.",
        *([f"The proof wins in {len(record.proof)} moves."] if record.proof else []),
        f"Moves replayed: {moves}. They give every score, time, status and rank.",
        "",
    ]
    return [*map(charset.clean, lines), *results.record_table(record, charset)]
