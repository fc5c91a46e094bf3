"""What the store reports of a commit that went through."""

from msgspec import Struct

from samedeal_protocol.standings import RatingChange


class Receipt(Struct):
    ratings: dict[str, list[RatingChange]] = {}  # For each race that it closed.
    attempts: set[str] = set()  # The races of the attempts that it granted.

    def add(self, other: "Receipt") -> None:
        self.ratings |= other.ratings
        self.attempts |= other.attempts
