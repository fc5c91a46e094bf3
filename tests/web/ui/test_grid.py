"""A table on the narrowest phones."""

import pytest

from tests.support.source_modules import run_with_source
from tests.support.visitor import IN_BROWSER

pytestmark = IN_BROWSER

_SHOW_A_RATED_RESULT = """() => {
    const row = { name: "W".repeat(24), bot: true, score: 104, time_ms: 3599900, status: "won" };
    const rows = [
        { ...row, player: "a", rank: 100, credit_ms: 12300 },
        { ...row, player: "b", rank: 101, disqualified: true },
    ];
    const ratings = [{ player: "a", before: 1500, after: 1688 }];
    const { ResultTable } = source["features/standings/index"];
    source["ui/index"].dialog("Result", () => ResultTable({ rows, ratings }));
}"""


@pytest.mark.parametrize("width", [320, 360, 390])
async def test_the_last_column_is_not_clipped(visit, server, width):
    screen = {"viewport": {"width": width, "height": 640}}
    page = (await visit(server, "#/rules", screen=screen)).page
    await run_with_source(page, _SHOW_A_RATED_RESULT)

    sheet = await page.locator("dialog .sheet").bounding_box()
    last = await page.get_by_role("cell", name="1688").bounding_box()
    assert last["x"] + last["width"] <= sheet["x"] + sheet["width"] + 1
