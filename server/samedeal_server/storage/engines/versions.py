"""Keeps nodes of different versions from using one PostgreSQL database at the same time."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib.metadata import version

from samedeal_protocol.errors import SamedealError
from samedeal_server.storage.engines.database import Row, migrations

VERSION = version("samedeal")
LEASE_MS = 5000
NOW_MS = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint"
# The advisory lock under which a node takes a lease, in every release. A migration holds it too.
JOINING = int.from_bytes(b"dealjoin")

_LOOK_AGAIN_S = 0.25
# The row is read as JSON because the table of an earlier release lacks these columns.
_NODES = (
    "SELECT epoch, until_ms, to_jsonb(nodes) ->> 'version', to_jsonb(nodes) ->> 'migrations' "
    f"FROM nodes WHERE until_ms >= {NOW_MS}"
)

_Read = Callable[[str], Awaitable[list[Row]]]


class OtherVersion(SamedealError):
    def __init__(self, theirs: str | None) -> None:
        super().__init__(
            f"A node of samedeal {theirs or '0.2.0 or earlier'} is using that database, and this "
            f"is {VERSION}. Stop all nodes, upgrade them, and start them again. Races then resume"
        )


async def other_version(read: _Read) -> OtherVersion | None:
    """The error to raise if a node of another version has a lease that has not run out."""
    leases = await _other_leases(read)
    return OtherVersion(next(iter(leases.values()))) if leases else None


async def wait_for_dead_nodes(read: _Read) -> None:
    """Wait while the leases of other versions run out, and no longer if one of them is renewed."""
    first = leases = await _other_leases(read)
    for _ in range(round(LEASE_MS / 1000 / _LOOK_AGAIN_S) + 1):
        if not leases or not leases.keys() <= first.keys():
            return
        await asyncio.sleep(_LOOK_AGAIN_S)
        leases = await _other_leases(read)


async def _other_leases(read: _Read) -> dict[tuple[int, int], str | None]:
    """Each one's version, by its epoch and the time at which it runs out."""
    ours = (VERSION, str(len(migrations())))
    return {
        (epoch, until_ms): theirs
        for epoch, until_ms, theirs, migrated in await read(_NODES)
        if (theirs, migrated) != ours
    }
