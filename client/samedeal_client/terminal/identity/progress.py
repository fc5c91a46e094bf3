"""Which lessons this user has done. The file also shows that they have been offered."""

from contextlib import suppress
from pathlib import Path

from samedeal_client.terminal.identity.profile import home


def was_offered() -> bool:
    return _path().exists()


def lessons_done() -> set[str]:
    try:
        return set(_path().read_text("utf-8-sig", errors="replace").split())
    except OSError:
        return set()


def remember(done: set[str]) -> None:
    """It only adds, so two terminals lose nothing of each other's."""
    with suppress(OSError):  # A lesson is worth taking even where that cannot be saved.
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        new = sorted(done - lessons_done())
        with _path().open("a", encoding="utf-8") as file:
            file.writelines(f"{id}\n" for id in new)


def _path() -> Path:
    return home() / "lessons.txt"
