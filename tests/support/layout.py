"""Checks that nothing on a page is clipped or overlaps, on a phone, a tablet and a desktop.

layout.js looks at every piece of text and every control, or only at those of an open dialog. It
allows text that an ellipsis shortens, anything that can be reached by scrolling down, and a region
that takes the focus and scrolls sideways.
"""

from pathlib import Path

SIZES = [(390, 844), (844, 390), (768, 1024), (1280, 800)]

_FIND_FAULTS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


async def each_size(page):
    """Gives the page each size in turn and yields its name. Afterwards it has its own again."""
    own = page.viewport_size
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        yield f"{width}x{height}"
    await page.set_viewport_size(own)


async def layout_faults(page):
    """One sentence for each thing that is wrong at the page's present size."""
    return await page.evaluate(_FIND_FAULTS)


async def assert_fits(page):
    faults = [
        f"{size}: {fault}" async for size in each_size(page) for fault in await layout_faults(page)
    ]
    assert not faults, "\n".join([page.url, *faults])
