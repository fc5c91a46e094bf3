"""The names and tokens that this user has on each server.

Each player is one small file, so that two terminals never overwrite each other's.
"""

import os
import tempfile
import time
import unicodedata
from hashlib import sha256
from pathlib import Path

import msgspec
import platformdirs

from samedeal_client import Address, SamedealError, new_token

_FORMAT = "samedeal.player/1"


class Identity(msgspec.Struct, frozen=True, omit_defaults=True):
    format: str
    server: str
    name: str
    token: str
    created: float
    muted: tuple[str, ...] = ()  # The ids of the players whose chat is hidden.


def home() -> Path:
    chosen = os.path.expanduser(os.environ.get("SAMEDEAL_HOME", ""))  # noqa: PTH111 (never raises)
    return Path(chosen) if chosen else platformdirs.user_config_path("samedeal", False)


class Profile:
    def __init__(self, server: Address | str) -> None:
        """A server with no lasting address goes by a name."""
        self._server = str(server)
        self._folder = home() / "players"

    def find(self, name: str | None) -> Identity | None:
        """The player of this name or, with no name, the first one that was made here."""
        if name is not None:
            path = self._path(name)
            return self._read(path) if path.exists() else None
        known = map(self._read, self._folder.glob(f"{_digest(self._server)}-*.json"))
        return min(known, key=lambda identity: identity.created, default=None)

    def check_writable(self) -> None:
        self.discard(self.add(new_token()))

    def add(self, name: str, token: str | None = None, *, first: bool = False) -> Identity:
        """Save a new token before it is used, so that no account is ever made without one.

        With `first`, this is the player from now on when no name is given.
        """
        usual = self.find(None) if first else None
        created = usual.created - 1 if usual else time.time()
        return self._save(Identity(_FORMAT, self._server, name, token or new_token(), created))

    def mute(self, name: str, *, added: set[str], removed: set[str]) -> None:
        if known := self.find(name):
            muted = tuple(sorted({*known.muted, *added} - removed))
            self._save(msgspec.structs.replace(known, muted=muted))

    def _save(self, identity: Identity) -> Identity:
        try:
            content = msgspec.json.format(msgspec.json.encode(identity))
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=self._folder)  # Readable by its owner only.
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(self._path(identity.name))
        except UnicodeError:
            raise SamedealError("That name is not valid text in this terminal's encoding") from None
        except OSError as error:
            raise SamedealError(
                f"Cannot save your player in {self._folder}: {error.strerror}. "
                "Set SAMEDEAL_HOME to another folder"
            ) from error
        return identity

    def discard(self, identity: Identity) -> None:
        """For a player that the server turned down, or that is no more."""
        self._path(identity.name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
        return self._folder / f"{_digest(self._server)}-{_digest(key)}.json"

    def _read(self, path: Path) -> Identity:
        try:
            identity = msgspec.json.decode(path.read_text("utf-8-sig"), type=Identity)
        except OSError as error:
            raise SamedealError(f"Cannot read {path}: {error.strerror}") from error
        except ValueError as error:
            raise SamedealError(f"{path} is damaged ({error}): mend it, or move it away") from error
        if identity.format != _FORMAT:
            raise SamedealError(f"{path} is from a newer release of samedeal: upgrade to use it")
        return identity


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
