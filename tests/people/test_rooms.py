"""Each change is made to Sam, in each of the places that rooms, searches and dailies have.

Ada is Sam's host or rival. "Removed" and "silenced" are her doing in the room that the two share,
"reinstated" takes a removal back, "withdraws" is leaving, and "disqualified" is from a tournament
that has nothing to do with the place. A whole server is used, since most changes come from outside.
"""

import pytest

from samedeal_server.base.names import read_name
from samedeal_server.storage.moderation.moderation import Moderation
from tests.people.lists import CHANGES
from tests.support.contestants import board_of, finish, in_time, open_daily
from tests.support.parties import column, look, only, open_room, snapshot
from tests.support.tournaments import organise
from tests.support.wires import begin_race

pytestmark = pytest.mark.usefixtures("quick_deals")

TABLE = {
    # Sam is ready, and Ada then says that she is. Who races, or what is the room waiting for?
    "a lobby": {
        "never comes": "Waiting for Sam to come back",
        "goes away": "Waiting for Sam to come back",
        "starts another race": "Waiting for Sam to come back",
        "withdraws": "Waiting for 1 more player",
        "is disqualified": "Ada, Sam",
        "is reinstated": "Waiting for Sam to be ready",
        "is removed": "Waiting for 1 more player",
        "is silenced": "Ada, Sam",
        "is banned": "Waiting for 1 more player",
        "is unbanned": "Waiting for Sam to be ready",
        "is renamed": "Ada, Kim",
        "is deleted": "Waiting for 1 more player",
        "becomes a bot": "Ada, Sam (bot)",
    },
    # Sam has offered a rematch, and Ada and Cy then ask for it.
    "a rematch": {
        "never comes": "Ada, Cy",
        "goes away": "Ada, Cy",
        "starts another race": "Ada, Cy",
        "withdraws": "Ada, Cy",
        "is disqualified": "Ada, Sam, Cy",
        "is reinstated": "Waiting for Sam to be ready",
        "is removed": "Ada, Cy",
        "is silenced": "Ada, Sam, Cy",
        "is banned": "Ada, Cy",
        "is unbanned": "Waiting for Sam to be ready",
        "is renamed": "Ada, Kim, Cy",
        "is deleted": "Ada, Cy",
        "becomes a bot": "Ada, Sam (bot), Cy",
    },
    # Sam is searching. Who is listed as searching, and whom does Ada meet before Cy comes?
    "a search": {
        "never comes": ("", "Cy"),
        "goes away": ("", "Cy"),
        "starts another race": ("", "Cy"),
        "withdraws": ("", "Cy"),
        "is disqualified": ("Sam", "Sam"),
        "is reinstated": ("Sam", "Sam"),
        "is removed": ("Sam", "Sam"),
        "is silenced": ("Sam", "Sam"),
        "is banned": ("", "Cy"),
        "is unbanned": ("", "Cy"),
        "is renamed": ("Kim", "Kim"),
        "is deleted": ("", "Cy"),
        "becomes a bot": ("Sam (bot)", "Cy"),
    },
    # Sam's lobby is newer than Ada's. The hosts, in the list's order.
    "the list of rooms": {
        "never comes": "Ada, Sam",
        "goes away": "Ada, Sam",
        "starts another race": "Sam, Ada",
        "withdraws": "Ada",
        "is disqualified": "Sam, Ada",
        "is reinstated": "Sam, Ada",
        "is removed": "Sam, Ada",
        "is silenced": "Sam, Ada",
        "is banned": "Ada",
        "is unbanned": "Ada",
        "is renamed": "Kim, Ada",
        "is deleted": "Ada",
        "becomes a bot": "Sam, Ada",
    },
    # Sam's race has a spectator, and Cy's has none. Whose is featured?
    "the featured race": {
        "never comes": "Cy",
        "goes away": "Cy",
        "starts another race": "Sam",
        "withdraws": "Cy",
        "is disqualified": "Sam",
        "is reinstated": "Sam",
        "is removed": "Sam",
        "is silenced": "Sam",
        "is banned": "Cy",
        "is unbanned": "Cy",
        "is renamed": "Kim",
        "is deleted": "Cy",
        "becomes a bot": "Sam",
    },
    # Sam has spoken. Whose lines does a newcomer read, and what can Sam do there?
    "a room's chat": {
        "never comes": ("", "nothing"),
        "goes away": ("Sam", "nothing"),
        "starts another race": ("Sam", "hears and writes"),
        "withdraws": ("Sam", "hears and writes"),
        "is disqualified": ("Sam", "hears and writes"),
        "is reinstated": ("Sam", "hears and writes"),
        "is removed": ("Sam", "nothing"),
        "is silenced": ("Sam", "hears"),
        "is banned": ("", "nothing"),
        "is unbanned": ("", "hears and writes"),
        "is renamed": ("Kim", "hears and writes"),
        "is deleted": ("", "nothing"),
        "becomes a bot": ("Sam", "hears and writes"),
    },
    # Sam leads in an attempt that then runs out. The people's boards, of the day and of all time.
    "a daily's board": {
        "never comes": "Ada",
        "goes away": "Sam, Ada",
        "starts another race": "Sam, Ada",
        "withdraws": "Sam, Ada",
        "is disqualified": "Sam, Ada",
        "is reinstated": "Sam, Ada",
        "is removed": "Sam, Ada",
        "is silenced": "Sam, Ada",
        "is banned": "Ada",
        "is unbanned": "Sam, Ada",
        "is renamed": "Kim, Ada",
        "is deleted": ", Ada",
        "becomes a bot": "Ada",
    },
}


class Story:
    """`room` is Ada's, where Sam sits. `own` is the room that Sam would withdraw from."""

    def __init__(self, server, change):
        self.server, self.change = server, change
        self.comes = change != "never comes"

    async def begin(self, seats=2):
        self.ada, self.sam, self.cy = [await self.server.wire(n) for n in ("Ada", "Sam", "Cy")]
        self.room = self.own = await open_room(self.ada, self.sam, seats=seats, private=True)

    async def make_change(self):
        server, ada, sam, about = self.server, self.ada, self.sam, {"player": self.sam.id}
        operator = Moderation(server.store.db, server.clock.now().wall_ms)
        match self.change:
            case "never comes" | "goes away":
                await sam.socket.close()
                while (await look(server, self.room))["players"][1]["online"]:
                    pass
                server.clock.advance(30)
                self.sam = None
            case "starts another race":
                await begin_race(sam, private=True)
            case "withdraws":
                await sam.ok("leave", room=self.own)
                await sam.ok("unqueue")
            case "is disqualified":
                await ada.ok("disqualify", tournament=await organise(ada, "rounds", sam), **about)
            case "is removed" | "is reinstated":
                await ada.ok("remove", room=self.room, **about)
                if self.change == "is reinstated":
                    await ada.ok("remove", room=self.room, removed=False, **about)
                    await sam.ok("join", room=self.room)
            case "is silenced":
                await ada.ok("silence", room=self.room, **about)
            case "is banned" | "is unbanned":
                await operator.ban(sam.id, banned=True)
                await in_time(server, sam, "signed_out")
                await in_time(server, ada, "room", room=self.room, free_seats=1)
                if self.change == "is unbanned":
                    await operator.ban(sam.id, banned=False)
                    self.sam = await server.wire(token=sam.token)
                    await self.sam.ok("join", room=self.room)
            case "is renamed":
                await operator.rename(sam.id, read_name("Kim"))
                await in_time(server, sam, "account")
            case "is deleted":
                await sam.ok("delete_account", name="Sam")
            case "becomes a bot":
                await sam.ok("hello", token=sam.token, bot=True)
            case _:
                raise AssertionError(f"nothing makes the change {self.change!r}")


def listed(rows):
    return ", ".join(f"{row['name']} (bot)" if row.get("bot") else row["name"] for row in rows)


async def next_race(story, *others):
    if story.comes:
        await story.sam.ok("ready", room=story.room)
    await story.make_change()
    for wire in others:
        await wire.ok("ready", room=story.room)
    state = await look(story.server, story.room)
    return listed(state["players"]) if state["phase"] == "racing" else state["waiting"]


async def lobby(story):
    await story.begin()
    return await next_race(story, story.ada)


async def rematch(story):
    await story.begin(seats=3)
    await story.cy.ok("join", room=story.room)
    await story.ada.ok("start", room=story.room)
    story.server.clock.advance(900)
    await story.ada.event("result")
    await story.ada.drain()
    return await next_race(story, story.ada, story.cy)


async def search(story):
    await story.begin()
    server, ada = story.server, story.ada
    await story.sam.ok("quick", game="chateau")
    await story.make_change()
    await story.cy.ok("quick", game="german")  # Any search has the queue brought up to date.
    await in_time(server, story.cy, "bot_offer", step_s=10)
    await story.cy.ok("unqueue")
    searching = listed((await ada.ok("rooms")).get("searching", []))
    await ada.ok("quick", game="chateau")
    server.clock.advance(1)
    await story.cy.ok("quick", game="chateau")
    match = await look(server, (await in_time(server, ada, "matched"))["room"])
    return searching, listed(row for row in match["players"] if row["id"] != ada.id)


async def list_of_rooms(story):
    await story.begin()
    await open_room(story.ada)
    story.own = await open_room(story.sam)
    await story.make_change()
    return ", ".join(column((await story.ada.ok("rooms"))["rooms"], "host"))


async def featured_race(story):
    await story.begin()
    await begin_race(story.cy)
    story.own, race = await begin_race(story.sam)
    if story.comes:
        await story.sam.ok("move", race=race, seq=1, move="draw")
    await story.ada.ok("watch", room=story.own)
    await story.make_change()
    return (await story.ada.ok("rooms"))["featured"]["host"]


async def chat(story):
    await story.begin()
    room = story.room
    await story.sam.ok("watch", room=room)
    if story.comes:
        await story.sam.ok("say", room=room, text="Hello")
    await story.make_change()
    lines, can = listed(only(await snapshot(story.server, room), "said")), []
    if sam := story.sam:
        await sam.ask("watch", room=room)
        writes = (await sam.ask("say", room=room, text="Still here"))["type"] == "ok"
        await story.ada.ok("say", room=room, text="Anybody?")
        # Whoever has been signed out is sent what any visitor is, and no longer as Sam.
        hears = only(await sam.drain(), "said", text="Anybody?") and await is_signed_in(sam)
        can = [what for what, does in (("hears", hears), ("writes", writes)) if does]
    return lines, " and ".join(can) or "nothing"


async def is_signed_in(wire):
    return (await wire.ask("devices"))["type"] == "ok"


async def daily_board(story):
    await story.begin()
    await finish(story.ada, await open_daily(story.ada), 1)
    attempt = await open_daily(story.sam)
    story.own = attempt.room
    story.server.clock.advance(60)
    for seq, move in enumerate(attempt.line(3) if story.comes else [], 1):
        await story.sam.ok("move", race=attempt.race, seq=seq, move=move)
    await story.make_change()
    story.server.clock.advance(1800)
    await story.ada.ok("ping")
    day, ever = [listed((await board_of(story.ada, period=p))["rows"]) for p in ("day", "all")]
    assert day == ever
    return day


OBSERVERS = {
    "a lobby": lobby,
    "a rematch": rematch,
    "a search": search,
    "the list of rooms": list_of_rooms,
    "the featured race": featured_race,
    "a room's chat": chat,
    "a daily's board": daily_board,
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("place", TABLE)
async def test_a_change_reaches_a_place(still_server, place, change):
    assert await OBSERVERS[place](Story(still_server, change)) == TABLE[place][change]
