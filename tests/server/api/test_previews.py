import json
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from tests.support.clubs import found_club
from tests.support.contestants import beat
from tests.support.parties import open_room, restart
from tests.support.tournaments import organise, play_alone

pytestmark = pytest.mark.usefixtures("quick_deals")


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = {}
        self.feed(page.decode())

    def handle_starttag(self, _, pairs):
        tag = dict(pairs)
        self.found[tag.get("property") or tag.get("name")] = tag.get("content")


async def preview(server, path):
    status, _, page = await server.get(path)
    assert status == 200
    tags = Tags(page).found
    return f"{tags['og:title']} | {tags['og:description']}"


async def test_a_pasted_link_says_what_it_is_and_gives_no_sealed_result(still_server):
    name = '"><b>=1, \\1'
    ada, bob = await still_server.wire(name), await still_server.wire("Bob")
    room, code = await open_room(ada, private=True), await organise(ada, "anytime", ada, name=name)
    played, sealed = (
        (await beat(still_server, ada, bob))["race"],
        (await play_alone(ada, code, 1)).race,
    )
    home = await preview(still_server, "/")
    for path, start in {
        f"/r/{room.lower()}": f"{name} invites you to a race of German | 1 of 2 seats",
        f"/t/{code}/": f"{name} | 3 deals of Chateau solitaire, to play whenever",
        f"/join/{(await found_club(ada))[1]}": "Join Riverside",
        "/daily/chateau": "Today's Chateau daily",
        f"/replay/{played}": f"A replay of Chateau solitaire | {name}: 1/52 in 1:00 · Bob: 0/52",
        **dict.fromkeys((f"/replay/{sealed}", "/r/NONE", "/daily/none"), home),
    }.items():
        assert (await preview(still_server, path)).startswith(start), path

    still_server.settings = replace(still_server.settings, members_only=True, site_name="Ours")
    await restart(still_server)
    assert await preview(still_server, f"/t/{code}") == home.replace("samedeal", "Ours")
    assert json.loads((await still_server.get("/manifest.webmanifest"))[2])["name"] == "Ours"


async def test_the_page_names_the_version_of_the_client_that_the_server_reports(server):
    version = json.loads((await server.get("/api/info"))[2])["web_client"]
    assert len(version) == 20
    assert Tags((await server.get("/"))[2]).found["web-client"] == version
