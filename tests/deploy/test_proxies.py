import asyncio
import json
import ssl
from contextlib import AsyncExitStack, asynccontextmanager, closing
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest
from websockets import InvalidStatus
from websockets.asyncio.client import connect

from samedeal_client import Client
from samedeal_server.base.codes import new_invite
from samedeal_server.base.limits import Limits
from tests.support.lines import GERMAN_WIN
from tests.support.nodes import LocalCluster
from tests.support.proxies import Caddy, Nginx
from tests.support.servers import LocalServer

each_proxy = pytest.mark.parametrize("kind", [Nginx, Caddy], ids=["nginx", "caddy"])


@pytest.fixture
def behind(tmp_path, monkeypatch):
    """Starts a proxy that clients trust, and yields its address."""

    @asynccontextmanager
    async def behind(kind, *servers):
        proxy = kind(tmp_path, *(server.address for server in servers))
        await asyncio.to_thread(proxy.start)
        monkeypatch.setenv("SSL_CERT_FILE", str(proxy.authority))
        try:
            yield f"https://127.0.0.1:{proxy.port}{kind.prefix}"
        finally:
            await asyncio.to_thread(proxy.stop)

    return behind


def dial(site, **options):
    url = f"{site.replace('https', 'wss')}/ws"
    return connect(url, ssl=ssl.create_default_context(), proxy=None, **options)


async def club(stack, site, size):
    """Each player's race, in one room."""
    clients = [
        await stack.enter_async_context(Client(site, name=f"Member {n}")) for n in range(size)
    ]
    first = await clients[0].create("german", seats=size, seed=GERMAN_WIN.seed, countdown_s=0)
    rooms = [await client.join(first.link) for client in clients]
    for room in rooms:
        await room.ready()
    return [await room.next_race() for room in rooms]


@each_proxy
async def test_a_club_of_forty_races_over_tls_within_the_default_limits(behind, tmp_path, kind):
    async with (
        LocalServer(tmp_path / "db", prefix=kind.prefix) as server,
        behind(kind, server) as site,
        AsyncExitStack() as stack,
    ):
        races = await club(stack, site, 40)
        for race in races:
            assert (await race.move("draw")).card == "QH"
            await race.done()
        assert len(await races[0].result()) == 40


@each_proxy
async def test_limits_go_by_the_real_address_and_pages_by_the_real_origin(behind, tmp_path, kind):
    settings = {"limits": Limits(registrations_per_hour=1)}
    async with (
        LocalServer(tmp_path / "db", prefix=kind.prefix, **settings) as server,
        behind(kind, server) as site,
    ):

        async def register(name, source, claim):
            forged, origin = {"X-Forwarded-For": claim}, site.removesuffix(kind.prefix)
            options = {"local_addr": (source, 0), "additional_headers": forged, "origin": origin}
            async with dial(site, **options) as socket:
                await socket.send(json.dumps({"type": "hello", "id": 1, "name": name}))
                return json.loads(await socket.recv()).get("code")

        assert await register("Ada", "127.0.0.2", "192.0.2.1") is None
        assert await register("Bob", "127.0.0.3", "192.0.2.1") is None
        assert await register("Cy", "127.0.0.2", "192.0.2.2") == "rate_limited"
        with pytest.raises(InvalidStatus, match="403"):
            await dial(site, origin="https://other.test")


def get(site, path, headers):
    with closing(HTTPSConnection(urlsplit(site).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@each_proxy
async def test_a_client_cannot_name_the_site_that_links_lead_to(behind, tmp_path, kind):
    claims = {"X-Forwarded-Host": "other.test", "X-Forwarded-Proto": "http"}
    async with (
        LocalServer(tmp_path / "db", prefix=kind.prefix) as server,
        behind(kind, server) as site,
    ):
        _, page = await asyncio.to_thread(get, site, f"{kind.prefix}/", claims)
    assert f'"{site}/icons/' in page


@each_proxy
async def test_no_secret_is_logged_whether_the_server_is_up_or_down(behind, tmp_path, kind):
    secret = new_invite()
    paths = [f"/join/{secret}", f"/?link=join/{secret}", f"/api/calendars/{secret}.ics"]
    paths = [*(kind.prefix + path for path in paths), f"/mistyped/join/{secret}"]
    headers = {"Referer": f"https://cards.test/join/{secret}", "Samedeal-Token": secret}
    async with (
        LocalServer(tmp_path / "db", prefix=kind.prefix) as server,
        behind(kind, server) as site,
    ):

        async def ask():
            answers = (asyncio.to_thread(get, site, path, headers) for path in paths)
            return [status for status, _ in await asyncio.gather(*answers)]

        assert (await ask())[0] == 302
        await server.stop()
        assert (await ask())[0] in (502, 503)
    logged = "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert logged
    assert secret not in logged


async def test_a_race_behind_the_balancer_outlives_each_node_in_turn(behind, postgresql, nats):
    async with (
        LocalCluster(await postgresql.new_database(), nats.url) as cluster,
        behind(Caddy, *cluster.nodes) as site,
        AsyncExitStack() as stack,
    ):
        races = await club(stack, site, 4)
        assert all(node.parts.core.fanout.players() for node in cluster.nodes)
        for seq, node in enumerate(cluster.nodes, 1):
            await node.stop()
            assert [(await race.move("draw")).seq for race in races] == [seq] * 4
            await node.start()
