"""More than one tab in a visitor's browser."""

from tests.support.visitor import Visitor


async def another_tab(visitor, path=""):
    """It shares the visitor's storage, and an error on its console fails the test too."""
    tab = Visitor(await visitor.page.context.new_page(), visitor.home)
    tab.errors = visitor.errors
    await tab.go(path)
    return tab


async def comes_into_view(tab):
    """A headless browser never hides a tab, so this only tells the page that it is back."""
    await tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
