"""Checks that a table's cards can be seen without scrolling."""

from playwright.async_api import expect

_PHONES = [(390, 664), (360, 640), (844, 390)]

# A card takes no clicks, so whatever is hit at its corners must be a part of its table.
_HIDDEN = """async (table) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await Promise.all(document.getAnimations().map((each) => each.finished.catch(() => {})));
    const hidden = (card) => {
        const { left, right, top, bottom } = card.getBoundingClientRect();
        const corners = [[left + 2, top + 2], [right - 2, bottom - 2]];
        return corners.some((corner) => !table.contains(document.elementFromPoint(...corner)));
    };
    return [...table.querySelectorAll(".card")].filter(hidden).map((card) => card.dataset.card);
}"""


async def each_phone(page):
    """Gives the page the size of each small phone in turn, and yields its name."""
    for width, height in _PHONES:
        await page.set_viewport_size({"width": width, "height": height})
        yield f"{width}x{height}"


async def hidden_cards(table):
    """The cards of this table that are off the screen or under something else."""
    await expect(table.locator(".card").first).to_be_attached()
    return await table.evaluate(_HIDDEN)
