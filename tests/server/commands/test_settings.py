import re
from dataclasses import fields
from ipaddress import ip_network
from pathlib import Path

import ifaddr
import pytest
from typer.main import get_command

from samedeal_protocol.errors import SamedealError
from samedeal_server.app.process import Launch
from samedeal_server.base.limits import Limits
from samedeal_server.base.settings import Settings
from samedeal_server.commands import run
from samedeal_server.commands.cli import build_app
from tests.support.server_command import fails

DOCS = Path(__file__).parents[3] / "docs"
TYPED = {
    "host": "::",
    "port": "9000",
    "db": "cards.db",
    "daily": "German-Redeal, chateau",
    "pool": "3",
    "keep-records": "30",
    "prefix": "solitaire/",
    "trusted-proxy": "127.0.0.1, 10.1.2.3/8",
    "origin": "https://Example.org/",
    "metrics-port": "9100",
    "metrics-host": "::1",
}
MEANT = Launch(
    host="::",
    port=9000,
    db=Path("cards.db"),
    metrics=("::1", 9100),
    settings=Settings(
        pool=3,
        daily_games=("german", "chateau", "german-redeal"),
        keep_records_days=30,
        prefix="/solitaire",
        origins=("https://example.org",),
        trusted_proxies=(ip_network("127.0.0.1"), ip_network("10.0.0.0/8")),
    ),
)


@pytest.fixture
def launch(monkeypatch):
    """What `run` would serve, given these flags and SAMEDEAL_ variables."""

    def launch(*flags, **variables):
        launches = []
        monkeypatch.setattr(run, "serve", launches.append)
        monkeypatch.setattr(run, "start_logging", lambda format: None)
        for name, value in variables.items():
            monkeypatch.setenv(f"SAMEDEAL_{name.upper().replace('-', '_')}", value)
        get_command(build_app()).main(["run", *flags], standalone_mode=False)
        return launches[0]

    return launch


def test_each_setting_is_a_flag(launch):
    assert launch(*(f"--{name}={value}" for name, value in TYPED.items())) == MEANT


def test_each_setting_is_a_variable(launch):
    assert launch(**TYPED) == MEANT


def test_an_empty_variable_is_unset_and_the_defaults_are_private(launch):
    usual = launch(
        **dict.fromkeys([*TYPED, "limit_rooms", "lan", "no_chat_text", "log_format"], "")
    )
    assert (usual.host, usual.metrics, usual.settings) == ("127.0.0.1", None, Settings())


def test_a_flag_overrides_a_variable_which_overrides_lifted_limits(launch):
    flags = ("--port", "1", "--limit", "Rooms=1_000,handshake-s=3", "--limit", "connections=off")
    variables = {"limit_rooms": "5", "limit_devices": "6", "limit_connections": "7"}
    chosen = launch(*flags, port="2", no_rate_limits="true", **variables)
    limits = chosen.settings.limits
    assert (chosen.port, limits.rooms, limits.handshake_s, limits.devices) == (1, 1000, 3, 6)
    assert (limits.connections, limits.requests_per_10s) == (None, None)
    assert limits.outbox_bytes == Limits().outbox_bytes


@pytest.mark.parametrize(
    ("flag", "advice"),
    [
        ("--limit=room=5", "try rooms"),
        ("--limit=rooms", "whole number above 0, or off"),
        ("--limit=rooms=0", "above 0"),
        ("--limit=outbox_bytes=off", "above 0, not 'off'"),
        ("--limit=frame_bytes=100", "from 2048 to 65536"),
        ("--prefix=/a b", "like /solitaire"),
        ("--prefix=/a/..", "like /solitaire"),
        ("--origin=example.org", "like https://example.org"),
        ("--trusted-proxy=nginx", "like 127.0.0.1"),
        ("--host=localhost:80", "the host and the port apart"),
        ("--log-format=xml", "text or json"),
        ("--daily=klondike", "german"),
        ("--db=mysql://cards", "postgresql://"),
    ],
)
def test_a_bad_setting_says_what_to_write(launch, flag, advice):
    with pytest.raises(SamedealError, match=advice):
        launch(flag)


def test_brackets_case_and_spaces_are_forgiven(launch):
    typed = {"host": "[::1]", "metrics_host": " [::1]", "trusted_proxy": "[fd00::]/8"}
    chosen = launch(**typed, metrics_port="1", log_format="JSON ", db=" PostgreSQL://db/Site")
    assert (chosen.host, chosen.metrics, chosen.db) == ("::1", ("::1", 1), "postgresql://db/Site")
    assert chosen.settings.trusted_proxies == (ip_network("fd00::/8"),)


def test_an_origin_is_read_as_a_browser_writes_it(launch):
    typed = "https://example.org:443,http://example.org:80,http://example.org:443"
    meant = ("https://example.org", "http://example.org", "http://example.org:443")
    assert launch("--origin", typed).settings.origins == meant


@pytest.mark.slow
async def test_a_bad_variable_stops_the_server_with_one_line(monkeypatch):
    monkeypatch.setenv("SAMEDEAL_LIMIT_ROOMS", "many")
    assert "The limit rooms takes a whole number" in await fails("run", "--port", "0")


def test_the_manual_gives_each_flag_and_each_limit_with_its_default():
    flags = {p.opts[0] for p in get_command(build_app()).commands["run"].params if not p.hidden}
    assert set(re.findall(r"^\| `(--[\w-]+)", (DOCS / "operating.md").read_text(), re.M)) == flags
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+)", (DOCS / "limits.md").read_text(), re.M)
    assert dict(rows) == {field.name: f"{field.default:,}" for field in fields(Limits)}


@pytest.mark.parametrize(
    ("flags", "variable", "chosen"),
    [
        ([], "", None),
        ([], "true", True),
        ([], "false", False),
        (["--members-only"], "false", True),
        (["--no-members-only"], "true", False),
    ],
)
def test_members_only_changes_only_when_it_is_given(launch, flags, variable, chosen):
    assert launch(*flags, members_only=variable).members_only is chosen


def test_this_machine_is_a_trusted_proxy_unless_others_or_none_are_named(launch):
    assert launch().settings.trusted_proxies == (ip_network("127.0.0.1"), ip_network("::1"))
    assert launch("--trusted-proxy", "None").settings.trusted_proxies == ()
    with pytest.raises(SamedealError, match="only the word none"):
        launch("--trusted-proxy", "none,10.0.0.1")


def give_adapters(monkeypatch, addresses):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(host, int(bits or 24), name)])
        for name, (host, _, bits) in ((n, a.partition("/")) for n, a in addresses.items())
    ]
    adapters.append(ifaddr.Adapter("eth9", "eth9", [ifaddr.IP(("fe80::1", 0, 0), 64, "eth9")]))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


UNREACHABLE = {
    "lo": "127.0.0.1",
    "eth1": "169.254.1.7",
    "virbr0": "192.168.122.1",
    "vboxnet0": "192.168.56.1",
    "vmnet8": "192.168.5.1",
    "docker0": "172.17.0.1",
    "br-3f2a9c81d0e4": "192.168.16.1",
    "lxdbr0": "10.0.3.1",
    "tun0": "10.8.0.6",
    "wg0": "192.168.2.2",
    "tailscale0": "100.101.102.103",
    "ztks5abc": "192.168.191.4",
    "utun4": "10.2.0.2",
    "bridge100": "192.168.64.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.57.1",
    "vEthernet (WSL)": "172.20.0.1",
    "vEthernet (Default Switch)": "172.21.0.1",
    "TAP-Windows Adapter V9": "10.9.0.6",
}


@pytest.mark.parametrize(
    ("name", "host"),
    [
        ("wlp3s0", "192.168.178.20"),
        ("wlan0", "10.42.0.1"),
        ("en0", "172.20.10.2"),
        ("enp0s31f6", "198.51.100.7"),
        ("br0", "10.1.1.5"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23"),
        ("vEthernet (External)", "192.168.1.9"),
    ],
)
def test_the_local_network_is_told_the_adapter_that_it_can_reach(launch, monkeypatch, name, host):
    give_adapters(monkeypatch, UNREACHABLE | {name: host})
    chosen = launch("--lan")
    assert (chosen.host, chosen.settings.lan_host, chosen.lan_hosts) == ("0.0.0.0", host, (host,))


def test_adapters_of_unknown_kinds_come_after_the_wireless_one(launch, monkeypatch):
    others = {"office": "192.168.9.2/32", "guests": "192.168.7.1", "home": "192.168.8.2"}
    give_adapters(monkeypatch, others | {"wlan0": "10.0.0.23"})
    assert launch("--lan").lan_hosts == ("10.0.0.23", "192.168.8.2", "192.168.7.1", "192.168.9.2")


def test_with_only_virtual_adapters_the_operator_must_name_one(launch, monkeypatch):
    give_adapters(monkeypatch, UNREACHABLE)
    with pytest.raises(SamedealError, match=r"found no network.*--host"):
        launch("--lan")
    assert launch("--lan", "--host", "10.8.0.6").lan_hosts == ("10.8.0.6",)
