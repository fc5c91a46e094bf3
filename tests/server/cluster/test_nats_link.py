import asyncio
import signal

import pytest

from samedeal_server.cluster import nats_link
from samedeal_server.cluster.nats_link import NatsLink
from tests.support.programs import Nats


@pytest.mark.slow
async def test_it_fails_over_from_a_silent_server_though_it_holds_unsent_data(monkeypatch):
    monkeypatch.setattr(nats_link, "PING_S", 0.2)
    monkeypatch.setattr(nats_link, "CHECK_S", 0.05)
    link, heard, spare = NatsLink(), [], Nats()
    with Nats() as first:
        await link.open([f"127.0.0.1:{each.port}" for each in (first, spare)], "me", heard.append)
        with spare:
            first.process.send_signal(signal.SIGSTOP)
            try:
                for _ in range(40):  # More than the kernel's buffers take.
                    await link.publish("other", bytes(500_000))
                async with asyncio.timeout(30):
                    while not heard:
                        await link.publish("me", b"again")
                        await asyncio.sleep(0.05)
            finally:
                first.process.send_signal(signal.SIGCONT)
                await link.close()
    assert heard[0] == b"again"
