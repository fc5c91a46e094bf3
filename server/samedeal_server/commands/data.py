"""Commands that copy the database."""

from pathlib import Path
from typing import Annotated

import typer

from samedeal_protocol.errors import SamedealError
from samedeal_server.commands.flags import Db
from samedeal_server.storage.opening import locate, read_path
from samedeal_server.storage.sqlite_file import back_up


def backup(out: Annotated[str, typer.Argument(help="A new file.")], db: Db = None) -> None:
    """Copy a SQLite database safely, also while a server uses it."""
    place, copy = locate(db), read_path(out)
    if not isinstance(place, Path):
        raise SamedealError("This copies only SQLite: use pg_dump for PostgreSQL")
    back_up(place, copy)
    print(f"Copied {place} to {copy} ({copy.stat().st_size:,} bytes).")
