"""Commands that copy the database."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from samedeal_protocol.errors import SamedealError
from samedeal_server.commands.flags import Db
from samedeal_server.storage.engines import sqlite_file
from samedeal_server.storage.engines.opening import (
    describe,
    locate,
    read_path,
    require_cluster_extra,
)


def backup(
    out: Annotated[str, typer.Argument(help="A new file, or - for standard output.")], db: Db = None
) -> None:
    """Copy a SQLite database safely, also while a server uses it."""
    place, made = locate(db), read_path(out)
    if not isinstance(place, Path):
        raise SamedealError("This copies only SQLite: use pg_dump for PostgreSQL")
    if out != "-":
        sqlite_file.back_up(place, made)
        print(f"Copied {place} to {made} ({made.stat().st_size:,} bytes).")
    elif sys.stdout.isatty():
        raise SamedealError("A backup is not text: send it to a file, and give Docker -T")
    else:
        sqlite_file.back_up_to_stream(place, sys.stdout.buffer)


def restore(
    backup: Annotated[
        str, typer.Argument(help="A file that `backup` made, or - for standard input.")
    ],
    db: Db = None,
) -> None:
    """Put a backup in the database's place, keeping the old file. Stop the server first."""
    place, source = locate(db), read_path(backup)
    if not isinstance(place, Path):
        raise SamedealError("This restores only SQLite: use pg_restore for PostgreSQL")
    if backup != "-":
        aside = sqlite_file.restore(source, place)
    elif sys.stdin.isatty():
        raise SamedealError("Send the backup to standard input, and give Docker -T")
    else:
        aside = sqlite_file.restore_from_stream(sys.stdin.buffer, place)
    origin = "standard input" if backup == "-" else source
    print(f"Restored {place} from {origin}." + (f" The old file is now {aside}." if aside else ""))


def copy(
    to: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database.")],
    db: Db = None,
) -> None:
    """Copy a SQLite database into PostgreSQL, and check the copy. Stop the server first."""
    source, target = locate(db), locate(to)
    if not isinstance(source, Path) or isinstance(target, Path):
        raise SamedealError("This copies from the SQLite file in --db to a postgresql:// URL")
    require_cluster_extra()
    from samedeal_server.storage.engines.transfer import transfer

    counts = asyncio.run(transfer(source, target))
    figures = f"{counts['players']:,} players, {counts['races']:,} races, {counts['rooms']:,} rooms"
    print(f"Copied {figures} to {describe(target)}. All {sum(counts.values()):,} rows agree.")
