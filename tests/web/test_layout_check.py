"""The check that other tests use to find clipped and overlapping parts can itself fail."""

import pytest

from tests.support.layout import assert_fits, layout_faults
from tests.support.visitor import IN_BROWSER

pytestmark = IN_BROWSER

NARROW = "width: 50px; white-space: nowrap"
CUT = f"{NARROW}; overflow: hidden"
PAGES = {
    f'<p style="{CUT}; text-overflow: ellipsis">A long name</p>': [],
    '<p style="height: 20px; overflow: auto">One<br>Two<br>Three</p><p>Four</p>': [],
    f'<p style="{CUT}">A long name</p>': ['"A long name" is clipped at the side'],
    '<p style="height: 20px; overflow: hidden">One<br>Two</p>': [
        '"Two" is clipped at the top or bottom'
    ],
    f'<p style="display: flex"><b style="{NARROW}">A long name</b>12</p>': [
        '"A long name" overlaps "12"'
    ],
    '<p style="width: 40px; overflow-wrap: anywhere">German</p>': [
        'the word "German" is broken across lines'
    ],
    '<input type="range" name="seek" style="width: 2px">': ['the control "seek" is only 2 px wide'],
    f'<button style="{NARROW}">A long label</button>': [
        'the control "A long label" is narrower than its label'
    ],
}


async def test_each_kind_of_fault_is_found_and_what_is_meant_is_allowed(browser):
    async with await browser.new_context() as context:
        page = await context.new_page()
        for html, faults in PAGES.items():
            await page.set_content(html)
            assert await layout_faults(page) == faults
        await page.set_content('<p style="margin-left: 400px">Far</p>')
        with pytest.raises(AssertionError, match=r'390x844: "Far" is off the screen\n.*sideways$'):
            await assert_fits(page)
