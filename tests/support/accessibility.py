"""Checks a page with axe-core, which `make web-tools` installs."""

from functools import cache

from tests.support.source_modules import WEB

_RUN = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, help, nodes }) => nodes.map(({ target }) => `${id} at ${target}: ${help}`),
)"""


@cache
def _axe():
    return (WEB / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


async def accessibility_faults(page):
    """One sentence for each thing that axe-core finds, by all of its usual rules."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(f"() => {{ {_axe()} }}")
    return await page.evaluate(_RUN)


async def assert_accessible(page):
    faults = await accessibility_faults(page)
    assert not faults, "\n".join([page.url, *faults])
