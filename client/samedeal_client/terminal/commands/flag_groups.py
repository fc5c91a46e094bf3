"""Flags that come together in many commands, so that each command names them once."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, TypeVar

from samedeal_client import Address, Client
from samedeal_client.terminal.commands import options
from samedeal_client.terminal.commands.options import Ascii, AutoHome, Name, Plain, Server
from samedeal_client.terminal.identity.sign_in import as_player
from samedeal_client.terminal.play.room_view import Display

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Caller:
    """Who asks, and on which server."""

    name: Name = None
    server: Server = None

    @property
    def address(self) -> Address:
        return options.address(self.server)

    def as_player(
        self,
        address: Address,
        use: Callable[[Client], Awaitable[_Result]],
        patience_s: float | None = 60,
    ) -> _Result:
        return as_player(address, self.name, use, patience_s)


@dataclass(frozen=True)
class Viewing(Caller):
    """For a command that shows cards."""

    plain: Plain = False
    ascii: Ascii = False

    @property
    def display(self) -> Display:
        return options.display(self.plain, self.ascii)


@dataclass(frozen=True)
class Playing(Viewing):
    """For a command that plays."""

    auto_home: AutoHome = None

    @property
    def display(self) -> Display:
        return options.display(self.plain, self.ascii, self.auto_home)


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it: a parameter that is a dataclass becomes its fields."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}

    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{each.name: values.pop(each.name) for each in fields(group)})
        command(**values)

    flat = [
        each.replace(kind=each.KEYWORD_ONLY)
        for name, one in own.items()
        for each in (
            inspect.signature(groups[name]).parameters.values() if name in groups else [one]
        )
    ]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    return run
