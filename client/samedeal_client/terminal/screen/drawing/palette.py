"""The screen's colours. None carries meaning alone: each state also has a mark or a word."""

# Each green is chosen so that it still differs from the background on a 256-colour terminal.
BACKGROUND = "#0c3b2a"
INK = "#e8efe9"
QUIET = "#a9cdb8"
ACCENT = "bold #ffd75f"
GOOD = "bold #87ff87"
BAD = "bold #ff9d8a"
RIVAL = "#7fc8ff"
TRACK = "#4a8562"

FACE = "on #f7f5ee"
BURIED = "on #dcdad0"
PICKED = "on #ffd75f"
POINTED = "on #9fd8ff"
RED = "bold #c4161c"
BLACK = "bold #111111"
BACK = "bold #ffffff on #2456a6"
SPACE = "#cfe6d8 on #1c742e"

_PLAYERS = ("#ffd75f", "#7fc8ff", "#ff9d8a", "#87ff87", "#d7afff", "#ffffff")


def player(index: int) -> str:
    return _PLAYERS[index % len(_PLAYERS)]
