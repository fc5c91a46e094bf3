"""Starting and stopping the rooms of a server, and whether it is fit to run them."""

from dataclasses import dataclass
from typing import Protocol

from samedeal_server.hosting.recovery import Recovery
from samedeal_server.hosting.runner import Runner
from samedeal_server.storage.store import Store


class Lifecycle(Protocol):
    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    async def healthy(self) -> bool: ...


@dataclass(eq=False)
class Standalone:
    """The lifecycle of a server that has its database to itself, and so owns every room."""

    store: Store
    runner: Runner
    recovery: Recovery

    async def start(self) -> None:
        """Replay every room that was open when the server last stopped."""
        await self.store.tickets.clear()
        await self.recovery.load(await self.store.rooms.codes())

    async def stop(self) -> None:
        await self.runner.close()

    async def healthy(self) -> bool:
        return await self.store.healthy()
