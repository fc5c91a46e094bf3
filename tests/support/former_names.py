"""Lets the code in tests/releases, which is never edited, import modules that have since moved."""

import sys
from importlib import import_module

_MOVED = {
    "samedeal_client.terminal.profile": "samedeal_client.terminal.identity.profile",
    "samedeal_server.cluster.letters": "samedeal_server.cluster.messages",
    "samedeal_server.contest.days": "samedeal_server.scoring.days",
    "tests.clocks": "tests.support.clocks",
    "tests.lines": "tests.support.lines",
    "tests.server.contestants": "tests.support.contestants",
    "tests.server.parties": "tests.support.parties",
    "tests.server.shell": "tests.support.server_command",
    "tests.servers": "tests.support.servers",
    "tests.wires": "tests.support.wires",
}


def install():
    sys.modules.update({former: import_module(now) for former, now in _MOVED.items()})
