"""What the store reports of a commit that went through."""

from msgspec import Struct

from samedeal_protocol.standings import RatingChange


class Receipt(Struct):
    ratings: dict[str, list[RatingChange]] = {}  # For each race that it closed.
