"""A reading of the clock. It is apart from the clock so that pure code can be given the time."""

from msgspec import Struct


class Now(Struct, frozen=True, gc=False):
    steady_ms: int  # It never jumps, and it means nothing outside this process.
    wall_ms: int  # Since 1970. It jumps when the machine's clock is set.
