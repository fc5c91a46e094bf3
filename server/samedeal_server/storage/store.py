"""What the server needs of a database."""

from collections.abc import Sequence
from typing import Protocol

from samedeal_protocol.errors import SamedealError
from samedeal_protocol.records import Record
from samedeal_protocol.replies import Player
from samedeal_server.room.journal import SavedRoom, Write


class StoreError(SamedealError):
    """The database failed. Whether a write took effect is unknown."""


class Store(Protocol):
    """Every method may raise StoreError. A write has reached the disk when it returns."""

    async def commit(self, writes: Sequence[Write]) -> None:
        """Store many rooms' writes: all of them, or none."""

    async def room_codes(self) -> list[str]: ...

    async def load_room(self, code: str) -> SavedRoom | None: ...

    async def load_record(self, race: str) -> Record | None: ...

    async def find_player(self, token_hash: bytes) -> Player | None: ...

    async def add_player(
        self, player: Player, name_key: str, token_hash: bytes, wall_ms: int
    ) -> bool:
        """False if the name or the token is in use."""

    async def declare_bot(self, player: str) -> None: ...

    async def close(self) -> None: ...
