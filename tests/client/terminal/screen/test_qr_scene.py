"""A lobby's QR code, at 80 by 24."""

import pytest
import segno

from samedeal_client.terminal.screen.app import RaceApp
from samedeal_client.terminal.text import qr_codes
from samedeal_client.terminal.text.charset import Charset
from tests.client.terminal.screen.piloting import Screen
from tests.support.servers import LocalServer

DARK_HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


@pytest.mark.slow
async def test_a_lobby_shows_the_code_of_its_link_for_others_until_the_race_begins(tmp_path):
    async with LocalServer(tmp_path / "lan.db", lan_host="club.invalid") as server:
        ada = await server.client("Ada")
        room = await ada.create("german", seed="a", seats=1, countdown_s=0)
        link = f"http://club.invalid:{server.port}/r/{room.code}"
        app = RaceApp(ada, room, Charset(False), auto_home=False)
        async with app.run_test(size=(80, 24)) as pilot:
            screen = Screen(app, pilot)
            await screen.click("c QR")
            text = await screen.shows("goes back")
            lines = [line.strip() for line in text.splitlines() if "█" in line]
            drawn = [[DARK_HALVES[c][half] for c in line] for line in lines for half in (0, 1)]
            assert drawn[:-1] == [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
            assert link in text
            await room.ready()
            await screen.shows("w waste")


def test_there_is_no_code_that_could_not_be_scanned_or_opened():
    link, unicode = "http://club.invalid/r/K7QP2M", Charset(False)
    assert qr_codes.lines(link, unicode, 80, 20)
    assert not qr_codes.lines(link, unicode, 80, 10)
    assert not qr_codes.lines(link, Charset(True), 80, 20)
    assert not qr_codes.lines("http://127.0.0.1:8765/r/K7QP2M", unicode, 80, 20)
