"""Trusted proxies, the path prefix and the Origin check."""

from ipaddress import ip_network
from urllib.parse import urljoin

import pytest

from samedeal_server.base.limits import Limits
from samedeal_server.net.addresses import client_of
from tests.support.clocks import HandClock
from tests.support.raw import dial, http_request, status_of, upgrade
from tests.support.servers import LocalServer


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted_as"),
    [
        ("192.0.2.9", ["198.51.100.1"], "192.0.2.9"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["198.51.100.1"], "198.51.100.1"),
        ("10.0.0.1", ["203.0.113.7, 198.51.100.1"], "198.51.100.1"),
        ("10.0.0.1", ["10.0.0.3", "198.51.100.1 , 10.0.0.2"], "198.51.100.1"),
        ("10.0.0.1", ["198.51.100.1, unknown"], "10.0.0.1"),
        ("10.0.0.1", ["198.51.100.1:4711"], "198.51.100.1"),
        ("10.0.0.1", ["[2001:db8::1]:4711"], "2001:db8::/64"),
        ("::ffff:10.0.0.1", ["::ffff:198.51.100.1"], "198.51.100.1"),
        ("2001:db8::1:2:3:4", [], "2001:db8::/64"),
    ],
)
def test_a_client_is_the_nearest_hop_that_is_not_a_trusted_proxy(peer, forwarded, counted_as):
    assert client_of(peer, forwarded, [ip_network("10.0.0.0/8")]) == counted_as


@pytest.mark.parametrize(("proxies", "second"), [({"trusted_proxies": ()}, 429), ({}, 200)])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(tmp_path, proxies, second):
    settings = {"limits": Limits(http_per_minute=1), **proxies}
    async with LocalServer(tmp_path / "db", clock=HandClock(), **settings) as server:
        requests = [http_request("/", client=f"192.0.2.{number}") for number in (1, 2, 1)]
        assert [await status_of(server, each) for each in requests] == [200, second, 429]


@pytest.mark.parametrize("prefix", ["/solitaire", "/games/cards"])
async def test_a_prefix_works_whether_or_not_the_proxy_cuts_it_off(tmp_path, prefix):
    async with LocalServer(tmp_path / "db", prefix=prefix) as server:
        for base in (prefix, ""):
            for path in ("/", "/healthz", "/api/info", "/api/daily/german?limit=1"):
                assert await status_of(server, http_request(base + path)) == 200
            assert await status_of(server, upgrade(path=f"{base}/ws")) == 101
        assert await status_of(server, http_request(f"{prefix}x/healthz")) == 404


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("", "/"),
        ("/r/K7QP2M", "/?link=r/K7QP2M#/r/K7QP2M"),
        ("/replay/abc/", "/?link=replay/abc#/replay/abc"),
    ],
)
async def test_a_link_leads_to_the_page_under_the_prefix(tmp_path, path, target):
    async with (
        LocalServer(tmp_path / "db", prefix="/solitaire") as server,
        dial(server, http_request(f"/solitaire{path}")) as raw,
    ):
        assert await raw.status() == 302
    location = raw.head.split("Location: ")[1].split()[0]
    base = "https://cards.test/solitaire"
    assert urljoin(base + path, location) == base + target


@pytest.mark.parametrize(
    ("headers", "settings", "status"),
    [
        ([], {}, 101),
        (["Origin: https://Cards.test"], {}, 101),
        (["Origin: https://other.test"], {}, 403),
        (["Origin: https://cards.test.other.test"], {}, 403),
        (["Origin: https://cards.test:8443"], {}, 403),
        (["Origin: null"], {}, 403),
        (["Origin: http://["], {}, 403),
        (["Origin: https://other.test"], {"origins": ("https://other.test",)}, 101),
        (["Origin: http://other.test"], {"origins": ("https://other.test",)}, 403),
        (["Origin: https://other.test"], {"origins": ("*",)}, 101),
        (["Origin: https://front.test", "X-Forwarded-Host: front.test"], {}, 101),
        (
            ["Origin: https://front.test", "X-Forwarded-Host: front.test"],
            {"trusted_proxies": ()},
            403,
        ),
    ],
)
async def test_only_programs_and_allowed_pages_connect(tmp_path, headers, settings, status):
    async with LocalServer(tmp_path / "db", **settings) as server:
        assert await status_of(server, upgrade(None, *headers)) == status


async def test_a_path_must_be_escaped_and_is_read_as_utf_8(server):
    await server.wire("Zoë")
    assert await status_of(server, http_request("/api/players/Zo%C3%AB")) == 200
    assert await status_of(server, http_request("/api/players/Zoë")) == 400
