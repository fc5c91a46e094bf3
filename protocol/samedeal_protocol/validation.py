"""Words what is wrong with a message, a query or a record."""

import re

import msgspec


def explain(error: msgspec.ValidationError) -> str:
    """A validation error with the field first, cut short and with nothing unprintable."""
    text = "".join(c if c.isprintable() else "?" for c in str(error)[:200])
    match = re.fullmatch(r"(.*) - at `\$\.(.*)`", text)
    problem, place = match.groups() if match else (text, "")
    problem = problem[:1].lower() + problem[1:]
    return f"`{place}`: {problem}" if place else problem
