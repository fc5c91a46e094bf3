"""How the browser client's files are handed out."""

import gzip
import json
import re

from tests.server.net.test_http import raw
from tests.support.servers import LocalServer


async def get(server, path, **headers):
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    head, body = await raw(server, f"GET {path}".encode(), lines)
    status, *fields = head.split("\r\n")
    return int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body


async def assets_of(server):
    found = set(re.findall(r'"(assets/[^"]+)"', (await get(server, "/"))[2].decode()))
    assert {name.rpartition(".")[2] for name in found} == {"js", "css", "svg"}
    return found


def data_in(page, name):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', page.decode())[1])


async def test_only_files_with_a_hash_in_their_name_are_kept_unchecked(still_server):
    for name in await assets_of(still_server):
        _, headers, _ = await get(still_server, f"/{name}")
        assert re.search(r"-\w{8}\.\w+$", name)
        assert headers["Cache-Control"] == "max-age=31536000, immutable"
    for path in ("/", "/service_worker.js", "/icons/icon-192.png", "/api/lessons"):
        assert (await get(still_server, path))[1]["Cache-Control"] == "no-cache", path
    status, headers, _ = await get(still_server, "/assets/start-GONE0000.js")
    assert (status, headers["Cache-Control"]) == (404, "no-store")


async def test_a_file_comes_in_the_best_encoding_that_is_accepted(still_server):
    script = next(f"/{name}" for name in await assets_of(still_server) if name.endswith(".js"))
    for accepted, expected in {
        "gzip, deflate, br, zstd": "br",
        "GZIP;q=0.5": "gzip",
        "br; q=0.0, gzip": "gzip",
        "gzip;q=0": None,
        "identity": None,
    }.items():
        _, headers, body = await get(still_server, script, Accept_Encoding=accepted)
        assert headers.get("Content-Encoding") == expected, accepted
        assert (headers["Vary"], int(headers["Content-Length"])) == ("Accept-Encoding", len(body))


async def test_a_compressed_answer_is_the_same_one_under_a_tag_of_its_own(still_server):
    for path in ("/", "/api/lessons", "/service_worker.js"):
        _, plain, body = await get(still_server, path)
        _, packed, small = await get(still_server, path, Accept_Encoding="gzip")
        assert (gzip.decompress(small), plain["ETag"] == packed["ETag"]) == (body, False)
        again = await get(still_server, path, Accept_Encoding="gzip", If_None_Match=packed["ETag"])
        assert again[0] == 304


async def test_the_page_holds_the_site_and_the_games_as_the_api_gives_them(tmp_path):
    notice, tags = "</script><!-- <script> \\1 </head>", set()
    for options in ({"notice": notice}, {}, {"notice": notice, "members_only": True}):
        async with LocalServer(tmp_path / "db", **options) as server:
            _, headers, page = await get(server, "/")
            for name, path in {"site-data": "/api/info", "games-data": "/api/games"}.items():
                assert data_in(page, name) == json.loads((await get(server, path))[2])
        shown = None if "members_only" in options else options.get("notice")
        assert data_in(page, "site-data")["notice"] == shown
        tags.add(headers["ETag"])
    assert len(tags) == 3
