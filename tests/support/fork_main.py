"""What a `ForkedServer` runs. It is a module apart, so that a fork holds no code of the tests."""

import os
import sys

# The command imports these only as it needs them, which would be once in every fork.
import nats  # noqa: F401
import uvloop  # noqa: F401

import samedeal_server.commands.run
import samedeal_server.storage.engines.postgres  # noqa: F401
from samedeal_server.commands.cli import main


def run(words, environment, output):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    output.close()
    sys.argv = [*map(str, words)]
    main()
