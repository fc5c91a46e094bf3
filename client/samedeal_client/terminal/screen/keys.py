"""What the full screen's apps share about the keyboard."""

from textual import events
from textual.binding import Binding

# Some terminals report Ctrl+C by the letter that a Russian or Greek keyboard has on that key.
INTERRUPT = Binding("ctrl+c,ctrl+с,ctrl+ψ", "quit", priority=True)


def key_of(event: events.Key) -> str:
    """The character in lower case, or else the key's name."""
    return event.character.lower() if event.is_printable and event.character else event.key
