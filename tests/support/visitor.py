"""A person at the browser client."""

import json
import re

from playwright.async_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_PILE_KEYS = "1234567890-="

expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, page, home):
        self.page = page
        self.home = home
        self.errors = []
        self.urls = []  # Of everything that the page asked for.
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("request", lambda request: self.urls.append(request.url))
        page.on("websocket", lambda socket: self.urls.append(socket.url))

    @classmethod
    async def arrive(cls, browser, server, path, *, prefix="", saved=None, screen=DESKTOP, **more):
        """`saved` is what the browser remembers of an earlier visit."""
        origin = f"http://{server.address}"
        items = [{"name": f"samedeal:{prefix}/:{k}", "value": v} for k, v in (saved or {}).items()]
        state = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
        context = await browser.new_context(storage_state=state, locale="en-GB", **screen, **more)
        visitor = cls(await context.new_page(), f"{origin}{prefix}/")
        await visitor.go(path)
        return visitor

    async def go(self, path):
        await self.page.goto(self.home + path)

    def control(self, name):
        roles = (self.page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
        return next(roles).or_(next(roles))

    async def click(self, name):
        await self.control(name).first.click()

    async def confirm(self, verb):
        await self.page.locator("dialog").get_by_role("button", name=verb).click()

    async def give_name(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.page.keyboard.press("Enter")

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def place(self, name):
        return self.page.locator(f'.playable [data-place="{name}"]')

    async def dealt(self):
        await expect(self.place("1")).to_have_attribute("aria-label", re.compile("^Pile"))

    async def type_moves(self, moves):
        for move in moves:
            if move == "draw":
                await self.page.keyboard.press("d")
                await expect(self.page.locator(".playable .card.back")).to_have_count(0)
                continue
            for place in move.split("-"):
                await self.page.keyboard.press(
                    _PILE_KEYS[int(place) - 1] if place.isdigit() else place
                )

    async def top_of(self, place, card):
        await expect(self.place(place)).to_have_attribute("aria-label", re.compile(f": {card}"))


def returning(wire, **preferences):
    """What the browser of this wire's player remembers. Cards go home only when they are sent."""
    chosen = {"autoHome": False, **preferences}
    return {"token": wire.token, **{name: json.dumps(value) for name, value in chosen.items()}}
