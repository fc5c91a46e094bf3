"""A members-only server behind a proxy that asks for a password."""

import pytest

from tests.support.client_command import output, run
from tests.support.lines import CHATEAU_WIN
from tests.support.proxies import Nginx
from tests.support.sdk_races import begin, send_all
from tests.support.server_command import operate
from tests.support.servers import LocalServer


@pytest.mark.usefixtures("quick_deals")
async def test_the_terminal_reads_records_and_calendars(tmp_path, monkeypatch):
    async with LocalServer(tmp_path / "db", prefix=Nginx.prefix, members_only=True) as server:
        invite = (await operate(server, "invite")).split()[3]
        ada = await server.client("Ada", invite=invite)
        await operate(server, "moderator", "Ada")
        _, (race,) = await begin(CHATEAU_WIN, ada)
        await send_all(race, CHATEAU_WIN.moves)
        made = await ada.create_tournament("Cup", "chateau", "anytime", deals=1)
        club = await ada.create_club("Riverside")

        with Nginx(tmp_path, server.address, password="hunter2") as proxy:
            monkeypatch.setenv("SSL_CERT_FILE", str(proxy.authority))
            site = f"https://127.0.0.1:{proxy.port}{proxy.prefix}"
            login = {"SAMEDEAL_SERVER": site.replace("//", "//club:hunter2@")}
            await output(server, "club", "join", club.view.invite, "-n", "Bea", **login)
            for words, printed in [
                (["verify", race.id], "The record holds"),
                (["verify", f"{site}/replay/{race.id}"], "The record holds"),
                (["replay", f"{site}/api/races/{race.id}"], "Ada: 9-7"),
                (["tournament", "export", f"{site}/t/{made.code}", "--ics"], "BEGIN:VEVENT"),
                (["tournament", "export", made.code], "rank,name"),
                (["club", "export", "--ics"], "BEGIN:VCALENDAR"),
                (["club", "export"], "rank,name"),
            ]:
                assert printed in await output(server, *words, **login)
            assert "password" in (await run(server, "verify", f"{site}/replay/{race.id}")).err
