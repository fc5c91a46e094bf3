"""The built wheel, installed outside the checkout and run with no way to import from it."""

import asyncio
import os
import subprocess
import sys
import sysconfig
from asyncio.subprocess import PIPE

import pytest

from tests.support.boards import ROOT
from tests.support.wires import Wire, begin_race, play


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")

    def run(*words):
        done = subprocess.run([sys.executable, "-m", *words], cwd=folder, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    run("build", "--no-isolation", "--outdir", folder, ROOT)  # An sdist, and the wheel from that.
    (wheel,) = folder.glob("*.whl")
    offline = ("--no-deps", "--no-index", "--disable-pip-version-check")
    run("pip", "install", *offline, "--no-compile", "--target", folder / "site", wheel)
    return folder / "site"


async def launch(site, command, *words):
    # The dependencies come from this environment. `-S` skips the editable install's path file.
    paths = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-S", site / "bin" / command, *words),
        cwd=site.parent,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        stdout=PIPE,
    )


def test_the_wheel_holds_typed_packages_and_every_migration(site):
    for package in ("samedeal_protocol", "samedeal_server", "samedeal_client"):
        assert (site / package / "py.typed").exists()
    source = {path.relative_to(ROOT / "server") for path in (ROOT / "server").rglob("*.sql")}
    assert source
    assert {path.relative_to(site) for path in site.rglob("*.sql")} == source
    assert not (site / "tests").exists()


def test_the_wheel_holds_the_built_browser_client_and_its_libraries_licences(site):
    def files_in(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    built = site / "samedeal_web/built"
    assert files_in(built) == files_in(ROOT / "client/samedeal_web/built")
    assert (built / "index.html").exists()
    assert (built / "licences.txt").exists()


async def test_both_commands_work_from_the_wheel(site, tmp_path):
    server = await launch(site, "samedeal-server", "run", "--port", "0", "--db", tmp_path / "db")
    try:
        address = (await server.stdout.readline()).decode().split("http://")[1].strip()
        async with Wire(address) as ada:
            await ada.hello("Ada")
            room, race = await begin_race(ada)
            await play(ada, race, ["draw"])

            client = await launch(site, "samedeal", "rooms", "--server", address)
            listing, _ = await client.communicate()
    finally:
        if server.returncode is None:
            server.terminate()
        await server.communicate()

    assert (client.returncode, server.returncode) == (0, 0)
    assert room in listing.decode()
