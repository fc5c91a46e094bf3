"""The `samedeal account` commands."""

import re

import pytest

from tests.support.client_command import finish, on_a_terminal, output, read_until, run


@pytest.mark.slow
async def test_an_account_moves_to_another_device_and_is_deleted_there(server, tmp_path):
    other = {"SAMEDEAL_HOME": str(tmp_path / "laptop")}
    await output(server, "play", "--seats", "1", "--countdown", "0", "--seed", "s", "-n", "Zoë")
    code, key = [
        re.search(r"sign-in (\S+)", await output(server, "account", command))[1]
        for command in ("link", "recovery")
    ]
    typed = code.lower().split("-")
    assert "You are Zoë" in await output(server, "account", "sign-in", *typed, **other)
    assert (await output(server, "account", "devices", **other)).count("Terminal on ") == 2

    await output(server, "account", "revoke", **other)
    assert "signed out" in (await run(server, "profile")).err
    assert "You are Zoë" in await output(server, "account", "sign-in", key)

    assert "--confirm" in (await run(server, "account", "delete", **other)).err
    await output(server, "account", "delete", "--confirm", "zoë", **other)
    assert "deleted" in (await run(server, "profile")).err


@pytest.mark.slow
async def test_on_a_terminal_a_device_is_signed_out_only_after_asking(server, tmp_path):
    laptop = {"SAMEDEAL_HOME": str(tmp_path / "laptop")}
    ada = await server.client("Ada")
    await ada.account.name_device("My phone")
    await output(server, "account", "sign-in", (await ada.account.link_code()).code, **laptop)
    async with on_a_terminal(server, "account", "revoke", **laptop) as (process, screen, type_):
        await read_until(screen, "Sign out My phone")
        type_("\n")
        assert "Nothing was changed" in (await finish(process)).err
    assert len((await ada.account.devices()).devices) == 2
