"""The chat on the full screen: whether it has the keyboard, and what each key does there."""

from collections.abc import Callable

from samedeal_client import SamedealError
from samedeal_client.terminal.moves.layouts import latin
from samedeal_client.terminal.screen.asking import Asking
from samedeal_client.terminal.screen.chat.draft import Draft
from samedeal_client.terminal.text import chat_commands
from samedeal_client.terminal.text.conversation import Conversation

KEY = "m"
_LONGEST_DRAFT = 1000  # It is more than can be sent, so that a long paste is refused and not cut.
_SCROLLS = {"up": 1, "down": -1, "pageup": 10, "pagedown": -10}


class ChatControls(Asking):
    def __init__(self, talk: Conversation, redraw: Callable[[], None]) -> None:
        super().__init__(redraw)
        self.talk = talk
        self.open = False  # While it is, no key means anything else.
        self.draft = Draft()
        self.emote: str | None = None  # The one that Enter would send in place of the draft.
        self.notes: list[str] = []  # What the latest command answered.
        self.scrolled = 0  # How many rows back from the newest.

    def begin(self) -> None:
        self.open, self.scrolled = True, 0
        if self.talk.no_text and not self.draft.text:
            self.emote = next(iter(self.talk.emotes), None)

    def write(self, text: str) -> None:
        self.emote, self.problem = None, ""
        self.draft.before += text[: max(0, _LONGEST_DRAFT - len(self.draft.text))]

    def press(self, key: str) -> None:
        """Any key but a character."""
        self.problem = ""
        if key == "escape":
            self.open, self.emote, self.notes, self.scrolled = False, None, [], 0
        elif key == "enter":
            self._send()
        elif key in ("tab", "shift+tab"):
            choices = [None, *self.talk.emotes]
            step = 1 if key == "tab" else -1
            self.emote = choices[(choices.index(self.emote) + step) % len(choices)]
        elif key in _SCROLLS:
            self.scrolled = max(0, self.scrolled + _SCROLLS[key])
        elif self.emote:
            self.emote = None
        else:
            self.draft.press(key)

    def _send(self) -> None:
        typed, self.notes, self.scrolled = self.draft.text.strip(), [], 0
        self.open = not self.talk.in_play  # A racer gets the cards back at once.
        if self.emote:
            self.act(chat_commands.obey(self.talk, "emote", self.emote))
            self.emote = None
        elif typed:
            self.draft = Draft()
            self.act(self._obey(typed))

    async def _obey(self, typed: str) -> None:
        word, _, rest = typed.partition(" ") if typed.startswith("/") else ("say", "", typed)
        command = latin(word.removeprefix("/").lower())
        try:
            if command in ("help", "?", ""):
                self.notes = chat_commands.help_lines("/")
            else:
                self.notes = await chat_commands.obey(self.talk, command, rest) or self.notes
        except SamedealError:
            self.draft.before = f"{typed} {self.draft.before}" if self.draft.text else typed
            raise
        self._redraw()
