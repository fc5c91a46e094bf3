"""Runs a full screen."""

from typing import TYPE_CHECKING, TypeVar

from samedeal_client import SamedealError

if TYPE_CHECKING:  # Textual takes a while to import, and most commands do not need it.
    from samedeal_client.terminal.screen.canvas_app import CanvasApp

_Result = TypeVar("_Result")


async def run_screen(app: "CanvasApp[_Result]") -> _Result | None:
    """Returns its result, which is None after an interrupt. Raises SamedealError if it failed."""
    result = await app.run_async()
    if app.failure:
        raise app.failure
    if app.return_code:
        raise SamedealError("The screen failed: try --plain")
    return result
