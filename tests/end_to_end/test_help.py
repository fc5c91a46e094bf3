"""Help offers a value only where a flag takes one."""

import re

import pytest
import typer
from typer.core import TyperGroup, TyperOption
from typer.main import get_command

from samedeal_client.terminal.cli import build_app as player
from samedeal_server.commands.cli import build_app as operator


def every_command(command):
    yield command
    if isinstance(command, TyperGroup):
        for below in command.commands.values():
            yield from every_command(below)


@pytest.mark.parametrize("build_app", [player, operator], ids=["samedeal", "samedeal-server"])
def test_no_flag_is_shown_with_a_value_that_it_would_refuse(build_app, capsys):
    for command in every_command(get_command(build_app())):
        context = typer.Context(command)
        shown = re.sub(r"\x1b\[[\d;]*m", "", command.get_help(context) + capsys.readouterr().out)
        assert "--help" in shown
        for flag in command.get_params(context):
            if isinstance(flag, TyperOption) and flag.is_flag:
                name = (flag.secondary_opts or flag.opts)[-1]
                assert not re.search(rf"{name} +(<|BOOL)", shown), (command.name, name)
