"""Random identifiers and secrets."""

import re
import secrets
from hashlib import sha256

# No vowels, so that no code spells a word, and nothing that is easily misread.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"


def new_room_code() -> str:
    return _pick(6)


def new_tournament_code() -> str:
    """It is longer than a room's, because it stays good for ever."""
    return _pick(8)


def tidy_room_code(typed: str) -> str:
    return typed.strip().upper()


def new_id() -> str:
    """For a player or a race. Too long to guess, since a race's id opens its record."""
    return _pick(14).lower()


def new_invite() -> str:
    return _pick(16)


def tidy_invite(typed: str) -> str:
    """It may come as the end of a link, in any case, and with spaces or dashes."""
    return re.sub(r"[\W_]", "", typed.strip().rstrip("/").rpartition("/")[2]).upper()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_link_code() -> str:
    """47 bits, which is enough for ten minutes of limited guessing."""
    return _grouped(_pick(10), 5)


def new_recovery_key() -> str:
    return _grouped(_pick(24), 4)


def hash_token(token: str) -> bytes:
    # Tokens are long and random, so a slow hash would add nothing.
    return sha256(token.encode()).digest()


def hash_code(typed: str) -> bytes:
    """Of a link code or a recovery key, whatever its case, spaces and dashes."""
    return sha256(b"\xff" + re.sub(r"[\W_]", "", typed).upper().encode()).digest()


def new_seed() -> str:
    """256 bits, because the face-up cards would give a smaller seed away."""
    return secrets.token_hex(32)


def _grouped(code: str, size: int) -> str:
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def _pick(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
