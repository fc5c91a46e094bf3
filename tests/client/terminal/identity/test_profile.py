import stat
import sys

import pytest

from samedeal_client import Address, SamedealError
from samedeal_client.terminal.identity.profile import Profile
from samedeal_client.terminal.identity.sign_in import choose_name, signed_in


async def player_id(server, name):
    async with signed_in(Address.parse(server.address), name) as client:
        return client.player.id


def saved(tmp_path):
    return list((tmp_path / "home" / "players").iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_only_its_owner_can_read_a_token(tmp_path):
    Profile(Address.parse("host")).add("Ada")
    (file,) = saved(tmp_path)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]


async def test_each_name_on_one_machine_is_a_player_who_is_remembered(server):
    zoe, bob = await player_id(server, "Zoë"), await player_id(server, "Bob")
    assert zoe != bob
    assert await player_id(server, " ZOE\u0308 ") == zoe
    assert await player_id(server, "Bob") == bob
    assert choose_name(Address.parse(f"localhost:{server.port}"), None) == "Zoë"


def test_a_token_is_never_offered_to_another_server():
    Profile(Address.parse("host:1")).add("Ada")
    other = Profile(Address.parse("host:2"))
    assert (other.find("Ada"), other.find(None)) == (None, None)


@pytest.mark.parametrize("name", ["ADA", "a\x1b[2J", "a\u202eb", "a\rb"])
async def test_a_name_that_the_server_turns_down_is_not_remembered(server, tmp_path, name):
    await server.client("Ada")
    with pytest.raises(SamedealError, match="choose another with --name"):
        await player_id(server, name)
    assert saved(tmp_path) == []


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    profile = Profile(Address.parse("host"))
    profile.add("Ada")
    (file,) = saved(tmp_path)
    file.write_text('{"token": "abc')
    with pytest.raises(SamedealError, match=f"{file.name} is damaged"):
        profile.find("Ada")
    assert file.read_text() == '{"token": "abc'
