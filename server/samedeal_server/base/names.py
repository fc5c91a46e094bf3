"""Players' names, under the PRECIS nickname profile (RFC 8266)."""

import unicodedata
from typing import NamedTuple

from precis_i18n import get_profile

from samedeal_protocol.errors import Refused

MAX_NAME_LENGTH = 24

_AS_SHOWN = get_profile("NicknameCasePreserved")
_AS_COMPARED = get_profile("NicknameCaseMapped")


class Name(NamedTuple):
    shown: str
    key: str  # Equal for names that are the same but for case, width or composition.


def read_name(typed: str, longest: int = MAX_NAME_LENGTH) -> Name:
    """Trim and normalise a name. Raises Refused, naming the cause."""
    if not typed.strip(" "):
        raise Refused("bad_request", "A name cannot be empty")
    # Emoji keyboards add variation selectors, which PRECIS forbids and nobody can see.
    typed = typed.replace("\ufe0e", "").replace("\ufe0f", "")
    try:
        name = Name(_AS_SHOWN.enforce(typed), _AS_COMPARED.enforce(typed).casefold())
    except UnicodeEncodeError as error:
        if "empty" in error.reason:
            raise Refused("bad_request", "A name cannot be empty") from None
        char = error.object[error.start]
        what = f"U+{ord(char):04X} ({unicodedata.name(char, 'a control or unassigned character')})"
        raise Refused("bad_request", f"A name cannot contain {what}") from None
    if len(name.shown) > longest:
        raise Refused("bad_request", f"A name can have at most {longest} characters")
    if unicodedata.category(name.shown[0]).startswith("M") or not name.shown.strip("\u2800 "):
        raise Refused("bad_request", "A name must start with a visible character")
    return name
