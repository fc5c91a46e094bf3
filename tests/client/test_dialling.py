"""What stands between a client and its server: passwords, proxies, redirects and pauses."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from samedeal_client import Address
from samedeal_client.dialling import pause_s
from tests.support.client_command import run


@asynccontextmanager
async def answering(status, *headers):
    """Gives every request this answer, except that `/login` is a page."""
    requests = []

    async def answer(reader, writer):
        requests.append((await reader.readuntil(b"\r\n\r\n")).decode())
        page = requests[-1].startswith("GET /login")
        head = ["HTTP/1.1 200 OK", "Content-Type: text/html"] if page else [status, *headers]
        writer.write("\r\n".join([*head, "Content-Length: 0", "", ""]).encode())
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as listener:
        port = listener.sockets[0].getsockname()[1]
        yield SimpleNamespace(address=f"ada:s%40cret@127.0.0.1:{port}", requests=requests)


@pytest.mark.parametrize("command", [["rooms"], ["verify", "abcdefghjk"]], ids=["socket", "http"])
@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (["HTTP/1.1 302 Found", "Location: /login?state=1"], "/login'"),
        (["HTTP/1.1 301 Moved", "Location: /again"], "it redirects to '/again'"),
        (["HTTP/1.1 407 Proxy Authentication Required"], "your proxy wants a valid password"),
        (["HTTP/1.1 401 Unauthorized"], "it wants a valid password"),
    ],
)
async def test_an_obstacle_is_named_and_the_password_is_sent_but_not_shown(
    command, answer, message
):
    async with answering(*answer) as site:
        ran = await run(site, *command)
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert message in ran.err
    assert "cret" not in ran.err
    assert "Authorization: Basic YWRhOnNAY3JldA==" in site.requests[0]


@pytest.mark.parametrize(
    "typed", ["ada:secret@host:x", "https://ada:se/cret@host/x", "a:secret@ b"]
)
@pytest.mark.parametrize("command", [["rooms", "-s"], ["watch"], ["verify"], ["analyse"]])
async def test_a_mistyped_address_is_repeated_without_its_password(command, typed):
    ran = await run(SimpleNamespace(address="127.0.0.1:1"), *command, typed)
    assert ran.status == 1
    assert "cret" not in ran.err


async def test_a_password_is_in_no_link_and_no_saved_player(server, tmp_path):
    address = f"http://ada:secret@{server.address}"
    ran = await run(server, "play", "--deal", "shuffled", "-n", "Ada", "-s", address)
    assert f"samedeal join http://{server.address}/r/" in ran.out
    (saved,) = (tmp_path / "home" / "players").iterdir()
    assert "secret" not in ran.out + saved.read_text() + repr(Address.parse(address))


def test_no_pause_between_tries_comes_near_to_making_a_player_away():
    assert max(pause_s(tries, None) for tries in range(2000)) <= 2
    assert pause_s(0, 900_000) == 10
