"""What a `ForkedServer` runs. It is a module apart, so that a fork holds little of the tests."""

import os
import sys

# The command imports these only as it needs them, which would be once in every fork.
import nats  # noqa: F401
import uvloop  # noqa: F401

import samedeal_server.commands.run
import samedeal_server.storage.engines.postgres  # noqa: F401
from samedeal_server.app import assembly
from samedeal_server.commands.cli import main
from tests.support.push_key import push_key_at_once


def run(words, environment, output):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    output.close()
    sys.argv = [*map(str, words)]
    assembly.make_push_key = push_key_at_once
    main()
