"""Lets a command take a group of flags as one parameter."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any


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
