"""What people can say without text, and what a stream's overlay shows."""

from typing import Literal

from msgspec import Struct

# Each emote's name, and the words for it.
EMOTES = {
    "good_luck": "Good luck!",
    "well_played": "Well played!",
    "good_game": "Good game!",
    "thanks": "Thanks!",
    "wow": "Wow!",
    "oops": "Oops!",
    "one_more": "One more?",
}
MAX_CHAT_LENGTH = 200

Shown = Literal["leader", "table", "players"]


class Overlay(Struct, frozen=True):
    show: Shown = "leader"
    players: tuple[str, ...] = ()  # With `players`: the id of one, or of two side by side.
