"""What must hold on every screen, in a real browser."""

from playwright.async_api import expect

from tests.support.contestants import finish, open_daily
from tests.support.visitor import IN_BROWSER
from tests.support.wires import begin_race

pytestmark = IN_BROWSER

HOSTILE = ["<img src=x onerror=f()>", "[bold]x", "=1+1", "真true", "&amp;"]


async def test_hostile_names_stay_text_on_every_screen(visit, server):
    host, *rivals = wires = [await server.wire(name) for name in HOSTILE]
    for wire in wires:
        await finish(wire, await open_daily(wire), 0)
    room, race = await begin_race(host, *rivals)
    visitor = await visit(server)

    async def look(path, names):
        await visitor.go(path)
        for name in names:
            await expect(visitor.page.locator("main")).to_contain_text(name)
        await expect(visitor.page.locator("main img")).to_have_count(0)

    await look("#/", HOSTILE[:1])
    await look(f"#/watch/{room}", HOSTILE)
    await look(f"#/player/{host.id}", HOSTILE[:1])
    for wire in wires:
        await wire.ok("done", race=race)
    await visitor.go("#/")
    await visitor.sees("No public room is open")
    for path in (f"#/replay/{race}", "#/daily", f"#/overlay/{room}", "#/leaders/chateau"):
        await visitor.go("#/rules")
        await visitor.sees("There is no redeal")
        await look(path, HOSTILE)
