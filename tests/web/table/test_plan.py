"""Cards stay readable, and the playing screen fits, on every size of screen."""

from playwright.async_api import expect

from samedeal_protocol.cards import RANK_OF
from tests.support.layout import assert_fits, each_size, layout_faults
from tests.support.lines import CHATEAU_WIN, GERMAN_WIN, line
from tests.support.source_modules import run_with_source
from tests.support.visitor import IN_BROWSER, PHONE, returning, seated
from tests.support.wires import begin_race, play

pytestmark = IN_BROWSER

LONG_PILE = line(
    "chateau-double",
    "b24296ece164aedd7fa5364466d24db03eeed4e55f0b0f58ca0621f78bc18fa6",
    "5-f 9-4 9-4 8-6 8-f 8-4 3-4 7-4 7-f 10-4 5-4 3-4",
)

# The cards whose rank or suit is under another card or off the table.
_COVERED = """() => {
    const table = document.querySelector(".playable").getBoundingClientRect();
    const cards = [...document.querySelectorAll(".playable .card")];
    const boxes = cards.map((card) => card.getBoundingClientRect());
    return cards.filter((card, n) => {
        const signs = [".rank", ".suit"].map((each) => card.querySelector(each));
        const bottom = Math.max(...signs.map((sign) => sign.getBoundingClientRect().bottom));
        const next = boxes.filter((box) => box.left === boxes[n].left && box.top > boxes[n].top);
        return bottom > Math.min(table.bottom, ...next.map((box) => box.top));
    }).map((card) => card.dataset.card);
}"""

# For each game, whether ranks and suits still show when every pile is as long as it can be.
_READABLE_AT_WORST = """async ([width, height]) => {
    const { Plan, SMALL_BELOW } = source["table/plan"];
    const { GAMES } = source["rules/games"];
    return [...GAMES.values()].map((game) => {
        const most = game.pile_limit ?? Math.ceil(game.dealt / game.piles) + 12;
        const plan = new Plan(game, width, height, Array(game.piles).fill(most), "right");
        const last = (index) => plan.spot(String(game.piles), index, most).y;
        const strip = (last(1) - last(0)) / plan.width / (plan.width < SMALL_BELOW ? 0.42 : 0.31);
        return strip >= 1 && last(most - 1) + plan.height <= height && plan.width >= 24;
    });
}"""


async def racing(visit, server, deal):
    """A phone in a race of five, whose other players have the longest names that are allowed."""
    wires = [await server.wire(name) for name in ["Ada", *("W" * 23 + n for n in "1234")]]
    room, race = await begin_race(*wires, game=deal.game, seed=deal.seed)
    await play(wires[0], race, deal.moves[:12])
    await wires[1].ok("done", race=race)
    options = {"screen": PHONE, "saved": returning(wires[0])}
    visitor = await visit(server, f"r/{room}", **options)
    await visitor.dealt()
    return visitor


async def test_every_card_of_the_longest_piles_can_be_read_at_every_size(visit, server):
    visitor = await racing(visit, server, LONG_PILE)
    async for size in each_size(visitor.page):
        await expect(visitor.page.locator(".bar")).to_have_count(3 if size == "390x844" else 5)
        assert await layout_faults(visitor.page) == [], size
        assert await visitor.page.evaluate(_COVERED) == [], size
        table = await visitor.page.locator(".playable").bounding_box()
        room = [table["width"], table["height"]]
        assert all(await run_with_source(visitor.page, _READABLE_AT_WORST, room)), size


async def test_only_the_cards_deep_in_a_foundation_are_left_unpainted(visit, server):
    visitor, ada, race = await seated(visit, server, CHATEAU_WIN)
    await play(ada, race, moves := CHATEAU_WIN.moves[:-2])
    for seq, move in enumerate(["undo", "undo"], len(moves) + 1):
        board = await ada.ok("board", race=race)
        deep = sum(max(0, RANK_OF[top] - 4) for top in board["foundations"])
        await expect(visitor.page.locator(".playable .covered")).to_have_count(deep)
        for top in board["foundations"]:
            await expect(visitor.page.locator(f'[data-card="{top}"] .rank').first).to_be_visible()
        await ada.ok("move", race=race, seq=seq, move=move)


async def test_germans_screen_and_help_fit_and_speak_only_of_german(visit, server):
    visitor = await racing(visit, server, GERMAN_WIN)
    await assert_fits(visitor.page)
    await visitor.click("Help")
    await visitor.sees("piles 1 to 8")
    await expect(visitor.page.locator("dialog")).not_to_contain_text("foundation")
    await assert_fits(visitor.page)
