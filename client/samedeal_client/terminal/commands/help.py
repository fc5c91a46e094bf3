"""Typer's help shows `<bool>` after each flag that takes no value. This takes that away."""

from typing import Any

import typer
from typer.core import TyperGroup, TyperOption


class BareFlags(TyperGroup):
    """For the outermost group. It reaches every command below it."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _clear_labels(self)


def _clear_labels(command: Any) -> None:
    for parameter in command.get_params(typer.Context(command)):
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    if isinstance(command, TyperGroup):
        for below in command.commands.values():
            _clear_labels(below)
