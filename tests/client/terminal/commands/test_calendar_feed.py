import pytest

from tests.support.client_command import on_a_terminal, output, read_until


@pytest.mark.slow
async def test_a_person_gets_both_addresses_of_the_feed_and_a_script_only_one(server):
    await output(server, "club", "create", "Riverside", "-n", "Ada")
    (address,) = (await output(server, "club", "export", "--feed")).splitlines()
    async with on_a_terminal(server, "club", "export", "--feed") as (_, screen, _type):
        shown = (await read_until(screen, r"webcal\S+\.ics")).split()
    assert address.startswith(f"http://{server.address}/")
    assert (shown[0], shown[-1]) == (address, address.replace("http", "webcal", 1))
