"""The samedeal SDK: race, watch and write bots from async Python.

The names in `__all__`, and their members without a leading underscore, are public and keep
working from release to release. Submodules are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from samedeal_client.public import *  # noqa: F403
else:
    # The SDK loads when a name is first used, because some of the terminal's commands need none.
    def __getattr__(name: str) -> object:
        public = import_module("samedeal_client.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(public, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
