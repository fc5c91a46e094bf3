"""Makes a key that is held down count once.

A terminal does not say when a key comes up. It sends a held key once, again after a delay, and
then in a quick stream. The second of those looks like a real second press, so it is kept back
for a moment, to see whether the stream follows.
"""

import math

# The usual keyboards repeat at least this quickly, and no finger does for long.
REPEAT_S = 0.1
# They begin to repeat within this long.
_LONGEST_DELAY_S = 0.75
# Keys that come closer together than this were typed earlier, and delivered at once.
_TOGETHER_S = 0.008
# A stream may falter this long, as it does over a network, and still be one hold.
_FALTER_S = 0.25


class HeldKeys:
    def __init__(self) -> None:
        self.kept: str | None = None  # Call `release` once no key has come for REPEAT_S.
        self._key: str | None = None
        self._at = -math.inf
        self._quick = False  # Whether the latest key came at a repeat's pace.
        self._held = False

    def take(self, key: str, at: float) -> list[str]:
        """The presses to obey, now that this key has come at this time in seconds."""
        gap = at - self._at if key == self._key else math.inf
        self._key, self._at = key, at
        if self._held and gap <= _FALTER_S:
            return []
        was_quick, self._quick = self._quick, _TOGETHER_S < gap <= REPEAT_S
        self._held = (was_quick and self._quick) or (self.kept is not None and gap <= REPEAT_S)
        if self._held:
            self.kept = None
            return []
        earlier = self.release()
        if REPEAT_S < gap <= _LONGEST_DELAY_S:
            self.kept = key
            return earlier
        return [*earlier, key]

    def release(self) -> list[str]:
        """The press that was kept back, which has proved to be a real one."""
        kept, self.kept = self.kept, None
        return [kept] if kept else []
