"""From what an operator types after `--db` to an open database."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from samedeal_protocol.errors import SamedealError
from samedeal_server.storage.engines.database import Database
from samedeal_server.storage.engines.sqlite import Sqlite


def locate(typed: str | None) -> Path | str:
    """A SQLite file, or the URL of a PostgreSQL database."""
    if typed is None:
        return platformdirs.user_data_path("samedeal", appauthor=False) / "samedeal.db"
    if url := re.fullmatch(r"(postgres(?:ql)?)(://.*)", typed.strip(), re.IGNORECASE):
        return url[1].lower() + url[2]
    if "://" in typed or typed.strip() in ("", ":memory:"):
        raise SamedealError("--db takes the path of a SQLite file, or a postgresql:// URL")
    return read_path(typed)


def read_path(typed: str) -> Path:
    path = os.path.expanduser(typed)  # noqa: PTH111 (Path's raises for an unknown user)
    if path.startswith("~"):
        raise SamedealError(f"There is no such home folder as in {typed}")
    return Path(path)


def describe(place: Path | str) -> str:
    """Without a password."""
    if isinstance(place, Path):
        return str(place.absolute())
    return re.sub(r"//.*@", "//", place).partition("?")[0]


async def open_database(place: Path | str, *, serving: bool) -> Database:
    """Only a server may create or migrate it. Raises SamedealError."""
    if isinstance(place, Path):
        return await Sqlite.open(place, serving=serving)
    require_cluster_extra()
    from samedeal_server.storage.engines.postgres import Postgres

    return await Postgres.open(place, serving=serving)


def require_cluster_extra() -> None:
    if not (find_spec("asyncpg") and find_spec("nats")):
        raise SamedealError('PostgreSQL needs the `cluster` extra: pip install ".[cluster]"')
