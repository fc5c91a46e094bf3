"""A line of text as it is typed.

Textual's own input takes the focus only after a moment, and keys typed by then would move cards.
"""


class Draft:
    def __init__(self) -> None:
        self.before = ""  # What lies before the cursor.
        self.after = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def press(self, key: str) -> None:
        before, after = self.before, self.after
        last_word = before.rstrip().rpartition(" ")[2]
        self.before, self.after = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "ctrl+w": (before.rstrip().removesuffix(last_word), after),
            "ctrl+u": ("", after),
        }.get(key, (before, after))
