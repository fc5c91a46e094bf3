"""Drawing a part of a page again, in a real browser."""

from playwright.async_api import expect

from tests.support.source_modules import run_with_source
from tests.support.visitor import IN_BROWSER

pytestmark = IN_BROWSER

_DEFINE_DRAW = """async () => {
    const { fill, h } = source["legacy/parts/dom"];
    const panel = document.body.appendChild(h("section", { id: "panel" }));
    window.draw = (...names) => fill(
        panel,
        h("ul", "", names.map((name) => h("li", "", name, h("button", { title: name }, "Remove")))),
        h("label", "", "Seed", h("input")),
        h("p", "", h("input", { type: "date", "aria-label": "Day" })),
    );
    draw("Bob");
}"""


async def test_a_redraw_keeps_the_focus_on_its_control_and_keeps_what_is_typed(visit, server):
    visitor = await visit(server, "#/rules")
    page = visitor.page
    await run_with_source(page, _DEFINE_DRAW)

    await page.get_by_title("Bob").focus()
    await page.evaluate("draw('Ada', 'Bob')")
    await expect(page.get_by_title("Bob")).to_be_focused()
    await page.evaluate("draw('Ada', 'Cy')")
    await expect(page.locator("#panel")).to_be_focused()

    await page.get_by_label("Seed").press_sequentially("ac")
    await page.keyboard.press("ArrowLeft")
    await page.evaluate("draw()")
    await page.keyboard.type("b")
    await page.get_by_label("Day").focus()
    for digit in "11112026":
        await page.keyboard.type(digit)
        await page.evaluate("draw('Ada')")
    await expect(page.get_by_label("Day")).to_have_value("2026-11-11")
    await expect(page.get_by_label("Seed")).to_have_value("abc")
