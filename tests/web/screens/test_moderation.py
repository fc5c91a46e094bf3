"""Reporting and moderating in a real browser."""

from playwright.async_api import expect

from samedeal_server.storage.moderation.moderation import Moderation
from tests.support.accessibility import assert_accessible
from tests.support.contestants import play_daily
from tests.support.layout import assert_fits
from tests.support.visitor import IN_BROWSER, PHONE, returning
from tests.support.wires import begin_race, play

pytestmark = IN_BROWSER

RUDE = "<img src=x>"


async def test_reports_reach_a_moderator_who_acts_and_undoes(visit, still_server):
    server = still_server
    mod, ada, rude = [await server.wire(name) for name in ("Mod", "Ada", RUDE)]
    _, race = await begin_race(ada, rude)
    server.clock.advance(5)
    await play(rude, race, ["draw"])
    for wire in (ada, rude):
        await wire.ok("done", race=race)
    await play_daily(server, rude, 3)

    player = await visit(server, saved=returning(ada), screen=PHONE)
    for path, label in {
        "#/leaders/chateau": "Report a result",
        f"#/replay/{race}": "Report a result",
        f"#/player/{rude.id}": "Report this name",
    }.items():
        await player.go("#/moderation")
        await player.sees("Only this server's moderators")
        await player.go(path)
        await player.click(label)
        await player.page.get_by_label("What is wrong").fill(f"<b>{path}</b>")
        await player.confirm("Send the report")
        await expect(player.page.locator("dialog")).to_have_count(0)
        server.clock.advance(1)

    await Moderation(server.store.db, server.clock.wall_ms).appoint(mod.id, moderator=True)
    visitor = await visit(server, saved=returning(mod))
    await visitor.sees("3 cases")
    await visitor.click("Moderation")
    await visitor.sees("The replay cannot be shown")  # Today's daily is sealed.
    await visitor.sees("<b>#/leaders/chateau</b>")
    await visitor.click("Show the replay")
    await expect(visitor.page.locator(".case-replay .frame")).to_contain_text(RUDE)
    await assert_fits(visitor.page)
    await assert_accessible(visitor.page)

    async def rule(verb, cases_left, name=None):
        await visitor.click(verb)
        if name:
            await visitor.page.get_by_label("New name").fill(name)
        await visitor.page.get_by_label("Reason").fill(f"{verb} it")
        await visitor.confirm(verb)
        await expect(visitor.page.locator("dialog")).to_have_count(0)
        await expect(visitor.page.locator(".case")).to_have_count(cases_left)

    async def state():
        voided = [row["voided"] for row in (await mod.ok("history", player=rude.id))["races"]]
        return (await mod.ok("profile", player=rude.id))["name"], sum(voided)

    await rule("Dismiss", 2)
    await rule("Void", 1)
    await mod.ok("report", player=rude.id, race=race)
    await rule("Rename", 1, "Polite")
    assert await state() == ("Polite", 1)
    await rule("Ban", 0)
    await rude.event("signed_out")
    for deed in ("Ban", "Rename", "Void"):
        line = visitor.page.get_by_role("listitem").filter(has_text=f"{deed} it")
        await line.get_by_role("button", name="Undo").click()
        await visitor.confirm("Undo")
        await expect(line.get_by_role("button")).to_have_count(0)
    assert await state() == (RUDE, 0)
    await assert_accessible(visitor.page)
    await server.wire(token=rude.token)
