"""Whether a record holds: one deal, legal play, and the results that follow from them."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import asdict

from samedeal_protocol.cards import Card
from samedeal_protocol.deals import commitment, shuffle
from samedeal_protocol.errors import Refused, SamedealError, quoted
from samedeal_protocol.games import GAMES, Game
from samedeal_protocol.messages.rooms import MAX_LIMIT_S, MAX_SEATS
from samedeal_protocol.moves import Move
from samedeal_protocol.records import Record, RecordedSeat
from samedeal_protocol.seat import Seat, Status
from samedeal_protocol.standings import ranked, shared_ranks

# No true record comes near these. They keep a false one from being worked on, or printed whole.
_LARGEST_NUMBER = 10**12
_LONGEST_TEXT = 1000


class FalseRecord(SamedealError):
    """A record with a part that does not agree with the rest."""


def verify(record: Record) -> None:
    """Raise FalseRecord at the first disagreement, naming the player and the move if it has one."""
    game = GAMES.get(record.game)
    if game is None:
        raise FalseRecord(f"This release does not know the game {quoted(record.game)}")
    _check_sizes(record)
    _check_deal(game, record)
    _check_proof(game, record)
    if not record.players:
        raise FalseRecord("It has no players")
    seen: set[str] = set()
    for row in record.players:
        if row.player in seen:
            raise FalseRecord(f"{_who(row)} has two rows")
        seen.add(row.player)
        seat = _replay(game, record, row)
        ended_by_a_move = not seat.playing
        _check_result(row, seat)
        _check_end(record, row, ended_by_a_move)
    _check_ranks(record)


def is_steered(record: Record) -> bool:
    """Whether the stock was arranged to be winnable, so that the seed does not give the cards."""
    return record.deal == "winnable" and GAMES[record.game].stock > 0


def _check_sizes(record: Record) -> None:
    if max(len(record.players), len(record.ratings)) > MAX_SEATS:
        raise FalseRecord(f"It has more than the {MAX_SEATS} players that a race can have")
    _check_fields("It", record)
    if not 1 <= record.limit_s <= MAX_LIMIT_S:
        raise FalseRecord(f"Its limit of {record.limit_s} s is not from 1 to {MAX_LIMIT_S} s")
    for change in record.ratings:
        _check_fields("A rating", change)
    for row in record.players:
        _check_fields(_who(row), row)
        for number, (ms, _) in enumerate(row.moves, 1):
            if abs(ms) > _LARGEST_NUMBER:
                raise FalseRecord(f"{_who(row)}, move {number}: its time is impossibly large")


def _check_fields(owner: str, part: Struct) -> None:
    for field, value in asdict(part).items():
        if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
            raise FalseRecord(f"{owner} has an impossibly large `{field}`")
        if isinstance(value, str) and len(value) > _LONGEST_TEXT:
            raise FalseRecord(f"{owner} has an impossibly long `{field}`")


def _check_ranks(record: Record) -> None:
    ranks = {row.player: row.rank for row in ranked(record.standings())}
    for row in record.players:
        if row.rank != ranks[row.player]:
            raise FalseRecord(
                f"{_who(row)} has rank {row.rank}, but the scores and times "
                f"give {ranks[row.player]}"
            )
    standing = shared_ranks(row.rank for row in record.players if not row.voided)
    for row in record.players:
        due = None if row.voided else standing[row.rank]
        if row.rank_after_void not in (None, due):
            raise FalseRecord(
                f"{_who(row)} has rank {row.rank_after_void} after a void, but the results "
                f"that stand give {due or 'none'}"
            )


def _check_deal(game: Game, record: Record) -> None:
    cards, pack = Counter(record.cards), Counter(game.pack)
    if cards != pack:
        faults = {"too many": cards - pack, "missing": pack - cards}
        found = "; ".join(f"{fault}: {_some(which)}" for fault, which in faults.items() if which)
        raise FalseRecord(f"The cards are not a whole {game.title} pack ({found})")
    if commitment(game, record.seed, record.cards) != record.commitment:
        raise FalseRecord("The commitment does not match the game, the seed and the cards")
    if not is_steered(record):
        pairs = zip(record.cards, shuffle(game, record.seed), strict=True)
        for number, (card, shuffled) in enumerate(pairs, 1):
            if card != shuffled:
                raise FalseRecord(
                    f"Card {number} is {card}, but the seed's shuffle puts {shuffled} there"
                )


def _check_proof(game: Game, record: Record) -> None:
    if record.proof is None:
        if record.deal == "winnable":
            raise FalseRecord("The deal is called winnable, but has no proof")
        return
    seat = Seat(game, record.cards, undo=True)
    for move in record.proof:
        _play(seat, "The proof", move, 0)
    if seat.status != "won":
        raise FalseRecord(f"The proof does not win: it ends at {seat.board.progress}/{game.goal}")


def _replay(game: Game, record: Record, row: RecordedSeat) -> Seat:
    seat, who, before = Seat(game, record.cards, undo=record.undo), _who(row), 0
    for ms, move in row.moves:
        if ms < before:
            earlier = f"move {seat.seq} at {before} ms" if seat.seq else "the start"
            raise _bad_move(seat, who, move, f"its time of {ms} ms is before {earlier}")
        if ms > record.limit_s * 1000:
            late = f"its time of {ms} ms is past the limit of {record.limit_s} s"
            raise _bad_move(seat, who, move, late)
        _play(seat, who, move, ms)
        before = ms
    return seat


def _play(seat: Seat, who: str, move: Move, ms: int) -> None:
    if not seat.playing:
        raise _bad_move(seat, who, move, f"the game was already {seat.status}")
    try:
        seat.play(move, ms)
    except Refused as refusal:
        raise _bad_move(seat, who, move, str(refusal)) from None


def _check_result(row: RecordedSeat, seat: Seat) -> None:
    best = next((o.seq for o in seat.outcomes if o.progress == seat.score), 0)
    reached = f"move {best}" if best and seat.time_ms else "the start"
    if row.score != seat.score:
        raise FalseRecord(
            f"{_who(row)} has a score of {row.score}, but the moves give {seat.score}, at {reached}"
        )
    if row.time_ms != seat.time_ms:
        raise FalseRecord(
            f"{_who(row)} has a time of {row.time_ms} ms, but reached {seat.score} "
            f"at {reached}, at {seat.time_ms} ms"
        )
    # The moves do not show whether a player stopped, so an unfinished game has two endings.
    endings: list[Status] = ["timeout"] if seat.playing else []
    if row.status == "timeout":
        seat.time_out()
    if row.unplayed and not seat.unplayed:
        raise FalseRecord(f"{_who(row)} is marked unplayed, but did not time out without a move")
    seat.stop()
    endings.insert(0, seat.status)
    if row.status not in endings:
        raise FalseRecord(
            f"{_who(row)} has the status {row.status}, but after {seat.seq} moves "
            f"it can only be {' or '.join(endings)}"
        )


def _check_end(record: Record, row: RecordedSeat, ended_by_a_move: bool) -> None:
    last_move, limit = row.moves[-1][0] if row.moves else 0, record.limit_s * 1000
    # A round can end any seat early, and any race can end one that was not played.
    ran_out = row.status == "timeout" and not (record.tournament or row.unplayed)
    earliest = limit if ran_out else last_move
    latest = last_move if ended_by_a_move else limit
    if row.ended_ms is not None and not earliest <= row.ended_ms <= latest:
        span = f"at {latest}" if earliest == latest else f"from {earliest} to {latest}"
        raise FalseRecord(
            f"{_who(row)} ended at {row.ended_ms} ms, but with the status {row.status} "
            f"that can only be {span} ms"
        )


def _bad_move(seat: Seat, who: str, move: Move, why: str) -> FalseRecord:
    return FalseRecord(f"{who}, move {seat.seq + 1} ({quoted(move)}): {why}")


def _who(row: RecordedSeat) -> str:
    """A deleted account has no name."""
    return f"Player {quoted(row.name.strip() or row.player)}"


def _some(cards: Counter[Card]) -> str:
    listed = sorted(cards.elements())
    more = f" and {len(listed) - 4} more" if len(listed) > 4 else ""
    return ", ".join(quoted(card, 8) for card in listed[:4]) + more
