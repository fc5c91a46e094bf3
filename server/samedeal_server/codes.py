"""Random identifiers and secrets."""

import secrets

# No vowels, so that no code spells a word, and nothing that is easily misread.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"


def new_room_code() -> str:
    return _pick(6)


def tidy_room_code(typed: str) -> str:
    return typed.strip().upper()


def new_id() -> str:
    """For a player or a race. Too long to guess, since a race's id opens its record."""
    return _pick(14).lower()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_seed() -> str:
    """256 bits, because the face-up cards would give a smaller seed away."""
    return secrets.token_hex(32)


def _pick(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
