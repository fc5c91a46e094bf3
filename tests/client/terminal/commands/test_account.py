"""The `samedeal account` commands."""

import re

from tests.support.client_command import output, run


async def test_an_account_moves_to_another_device_and_is_deleted_there(server, tmp_path):
    other = {"SAMEDEAL_HOME": str(tmp_path / "laptop")}
    await output(server, "play", "--seats", "1", "--countdown", "0", "--seed", "s", "-n", "Zoë")
    code, key = [
        re.search(r"sign-in (\S+)", await output(server, "account", command))[1]
        for command in ("link", "recovery")
    ]
    typed = code.lower().split("-")
    assert "You are Zoë" in await output(server, "account", "sign-in", *typed, **other)
    assert (await output(server, "account", "devices", **other)).count("\n") == 4

    await output(server, "account", "revoke", **other)
    assert "signed out" in (await run(server, "profile")).err
    assert "You are Zoë" in await output(server, "account", "sign-in", key)

    assert "--confirm" in (await run(server, "account", "delete", **other)).err
    await output(server, "account", "delete", "--confirm", "zoë", **other)
    assert "deleted" in (await run(server, "profile")).err
