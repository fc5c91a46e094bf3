"""The code of the last release, from git history."""

import os
import subprocess
import sys

import pytest

from tests.support.boards import ROOT

RELEASE = "15a8007"
FOLDERS = ("protocol", "server", "client")


def unpack_release(folder):
    """A PYTHONPATH under which the commands run the release's code."""
    archive = subprocess.run(["git", "archive", RELEASE, *FOLDERS], cwd=ROOT, capture_output=True)
    if archive.returncode:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"This checkout's history lacks commit {RELEASE}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    path = os.pathsep.join(str(folder / name) for name in FOLDERS)
    where = [sys.executable, "-c", "import samedeal_server; print(samedeal_server.__file__)"]
    found = subprocess.check_output(where, env={**os.environ, "PYTHONPATH": path}, text=True)
    assert found.startswith(str(folder))
    return path
