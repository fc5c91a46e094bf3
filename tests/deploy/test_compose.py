from dataclasses import fields

import pytest
import yaml
from typer.main import get_command

from samedeal_server.base.limits import Limits
from samedeal_server.commands.cli import build_app
from tests.support.proxies import DEPLOY

# These say how the containers reach each other, so the files decide them.
WIRING = {f"SAMEDEAL_{name}" for name in ("HOST", "PORT", "LAN", "DB", "NATS", "TRUSTED_PROXY")}


@pytest.mark.parametrize("file", ["compose.yaml", "compose.cluster.yaml"])
def test_every_setting_reaches_every_server(file):
    settings = {
        flag.envvar for flag in get_command(build_app()).commands["run"].params if flag.envvar
    }
    settings |= {f"SAMEDEAL_LIMIT_{limit.name.upper()}" for limit in fields(Limits)}
    services = yaml.safe_load((DEPLOY / file).read_text())["services"].values()
    servers = [service["environment"] for service in services if "build" in service]
    assert servers
    for given in servers:
        passed = {name for name, value in given.items() if value is None or f"${{{name}" in value}
        assert passed == settings - WIRING
