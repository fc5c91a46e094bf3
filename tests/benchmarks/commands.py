"""How long the commands take to start and finish, beside importing the libraries that they need.

Run it as `python -m tests.benchmarks.commands`.
"""

import asyncio
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks.contenders import node, scratch
from tests.support.programs import free_port

BIN = Path(sys.executable).parent
BASELINE = ("python", "-c", "import typer, msgspec, websockets")
COMMANDS = (
    BASELINE,
    ("samedeal", "--version"),
    ("samedeal", "rules", "german"),
    ("samedeal", "--help"),
    ("samedeal", "rooms"),
    ("samedeal", "daily"),
    ("samedeal-server", "--version"),
)
ROUNDS = 15


def seconds(command, environment):
    program, *arguments = command
    began = perf_counter()
    subprocess.run([BIN / program, *arguments], env=environment, capture_output=True, check=True)
    return perf_counter() - began


async def main():
    with scratch() as folder:
        port = free_port()
        environment = os.environ | {"SAMEDEAL_SERVER": f":{port}", "SAMEDEAL_HOME": str(folder)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        async with node(port, f"{folder}/bench.db"):
            # They take turns, so that a busy moment slows them alike. The first round warms caches.
            _, *rounds = (
                {command: seconds(command, environment) for command in COMMANDS}
                for _ in range(1 + ROUNDS)
            )
    times = {command: median(each[command] for each in rounds) for command in COMMANDS}
    for command, time in times.items():
        print(f"{time * 1000:4.0f} ms  {time / times[BASELINE]:4.2f}x  {' '.join(command)}")


if __name__ == "__main__":
    asyncio.run(main())
