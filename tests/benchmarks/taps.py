"""Winning lines, played on a phone's screen by real touch events at three taps a second.

python -m tests.benchmarks.taps [--only effort|delay]

`effort` counts the taps, and `delay` times them with Chromium's CPU slowed four times. The lines
are the ones that come with winnable deals of fixed seeds, and every setting is the default. It
exits with 1 if a touch does not do what was meant, or if a figure misses its limit.
"""

import argparse
import asyncio
import shutil
import sys
from contextlib import asynccontextmanager
from itertools import count, islice
from math import ceil
from pathlib import Path
from statistics import median

from msgspec.structs import replace
from playwright.async_api import async_playwright

from samedeal_protocol import GAMES
from samedeal_server.solvers import DEFAULT_GRADE, winnable_deal
from tests.benchmarks.contenders import scratch
from tests.benchmarks.tapper import Mistake, Tapper
from tests.support.programs import find
from tests.support.servers import LocalServer
from tests.support.visitor import PHONE, Visitor
from tests.support.wires import begin_race

MOST_TAPS_A_CARD = {"german": 1.3, "chateau": 2}
MOST_DELAY_MS = 50
SLOWDOWN = 4
TIMED = {"german": 1, "chateau": 4}  # Lines, which give about 200 moves of each game.
PARTS = ("effort", "delay")

# For each lift of a finger that changes the board, the time until that frame is on the screen, by
# the Event Timing API. That rounds to 8 ms, and says nothing of a time below 16 ms. A move that is
# not in the first frame after its tap counts as never shown.
_TIME_MOVES = """() => {
    const table = document.querySelector(".playable");
    const places = [...table.querySelectorAll("[data-place]")];
    const board = () => places.map((place) => place.ariaLabel).join();
    const [lifts, durations] = [[], new Map()];
    let before, changes = [];
    new MutationObserver((seen) => changes.push(...seen)).observe(table, {
        subtree: true, childList: true, attributeFilter: ["style"], attributeOldValue: true,
    });
    const moved = ({ target, oldValue, addedNodes }) =>
        [...addedNodes].some((node) => node.parentNode === table) ||
        (target.matches(".card") && oldValue && !oldValue.includes(target.style.transform));
    addEventListener("pointerdown", () => { before = board(); }, true);
    addEventListener("pointerup", ({ timeStamp }) => {
        const lift = { timeStamp, before };
        lifts.push(lift);
        changes = [];
        requestAnimationFrame(() => { lift.prompt = changes.some(moved); });
    }, true);
    new PerformanceObserver((list) => {
        for (const { name, startTime, duration } of list.getEntries())
            if (name === "pointerup") durations.set(startTime, duration);
    }).observe({ type: "event", durationThreshold: 16 });
    window.delays = () => lifts
        .filter(({ before }, n) => before !== (lifts[n + 1]?.before ?? board()))
        .map(({ timeStamp, prompt }) => prompt ? durations.get(timeStamp) ?? 16 : Infinity);
}"""


def deals_of(game, wanted):
    made = (winnable_deal(game, f"taps/{n}", DEFAULT_GRADE) for n in count())
    return [replace(deal, grade=grade) for deal, grade in islice(filter(None, made), wanted)]


class Bench:
    def __init__(self, server, browser):
        self._server, self._browser = server, browser
        self._dealing, self._numbers = asyncio.Lock(), count(1)

    async def play(self, game, deal, slowdown=1):
        """The tapper when it has played the deal's line, and the delay of each move in ms."""
        async with self._dealing:
            wire = await self._server.wire(f"Player {next(self._numbers)}")
            await self._server.store.pool.add(game.name, deal)
            room, race = await begin_race(wire, game=game.name, deal="winnable", grade=deal.grade)
        options = {"screen": PHONE, "saved": {"token": wire.token}}
        visitor = await Visitor.arrive(self._browser, self._server, f"r/{room}", **options)
        try:
            await visitor.dealt()
            await visitor.page.evaluate(_TIME_MOVES)
            devtools = await visitor.page.context.new_cdp_session(visitor.page)
            await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            await asyncio.sleep(1)  # The cards are dealt.
            tapper = Tapper(visitor.page, devtools, game, deal)
            await tapper.play()
            judged = await wire.ok("board", race=race)
            if judged["progress"] != tapper.board.progress:
                raise Mistake(f"The server has a progress of {judged['progress']}")
            if visitor.errors:
                raise Mistake(f"The page reported {visitor.errors}")
            return tapper, await visitor.page.evaluate("delays()")
        finally:
            await visitor.leave()

    async def effort(self, game, deals, at_once):
        turns = asyncio.Semaphore(at_once)

        async def play(deal):
            async with turns:
                try:
                    return (await self.play(game, deal))[0]
                except Mistake as mistake:
                    print(f"{game.name}, seed {deal.seed}: {mistake}", flush=True)

        tappers = list(filter(None, await asyncio.gather(*map(play, deals))))
        print(
            f"{game.name}: every touch did what was meant in {len(tappers)} of {len(deals)} lines"
        )
        if not tappers:
            return False
        taps, drags, moved, before = (
            sum(getattr(tapper, name) for tapper in tappers)
            for name in ("taps", "drags", "moved", "taps_in_release")
        )
        each = (taps + 2 * drags) / moved
        pace = 1 / median(gap for tapper in tappers for gap in tapper.gaps)
        print(f"  {moved} cards moved by {taps} taps and {drags} drags, at {pace:.1f} a second")
        print(f"  {each:.2f} taps a card, with a drag as two")
        print(f"  {before / moved:.2f} by the rules of the first release", flush=True)
        return len(tappers) == len(deals) and each <= MOST_TAPS_A_CARD[game.name]

    async def delay(self, game, deals):
        delays = [ms for deal in deals for ms in (await self.play(game, deal, SLOWDOWN))[1]]
        late = sorted(delays)[ceil(0.95 * len(delays)) - 1]
        figures = f"median {median(delays):.0f} ms, 95th percentile {late:.0f} ms"
        print(
            f"{game.name}, slowed {SLOWDOWN} times: {figures}, of {len(delays)} moves", flush=True
        )
        return late <= MOST_DELAY_MS


@asynccontextmanager
async def new_bench():
    program = shutil.which("chromium-headless-shell") or find("chromium", "chromium-headless-shell")
    with scratch() as folder:
        async with (
            LocalServer(Path(folder, "bench.db")) as server,
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=program) as browser,
        ):
            yield Bench(server, browser)


async def measure(parts, lines, at_once):
    """Whether every figure is within its limit."""
    games, met = [GAMES[name] for name in MOST_TAPS_A_CARD], []
    async with new_bench() as bench:
        if "effort" in parts:
            met += [await bench.effort(game, deals_of(game, lines), at_once) for game in games]
        if "delay" in parts:
            met += [await bench.delay(game, deals_of(game, TIMED[game.name])) for game in games]
    return all(met)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--lines", type=int, default=20, help="of each game, for `effort`")
    parser.add_argument("--at-once", type=int, default=4, help="pages, for `effort`")
    options = parser.parse_args(arguments)
    parts = [options.only] if options.only else PARTS
    return int(not asyncio.run(measure(parts, options.lines, options.at_once)))


if __name__ == "__main__":
    sys.exit(main())
