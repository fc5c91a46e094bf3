"""Each change is made to Sam, who is in every place of a club and its tournaments at once.

Sam is an officer, has won an evening in each of two seasons, and leads both a round and a knockout
that are in play. Each place is then looked at as its users would look.
"""

import csv
import html
import io
import re
from contextlib import suppress

import pytest
import vobject

from samedeal_server.base.limits import Limits
from tests.people.lists import CHANGES
from tests.support.clocks import HandClock
from tests.support.clubs import EVENING, found_club, hold_evening, season_of
from tests.support.contestants import DAY_S, finish, open_daily
from tests.support.parties import column, only
from tests.support.server_command import operate
from tests.support.tournaments import organise, take_seat, view_in_time, view_of
from tests.support.wires import play

pytestmark = pytest.mark.usefixtures("quick_deals")

(
    NEVER_COMES,
    GOES_AWAY,
    RACES,
    WITHDRAWS,
    DISQUALIFIED,
    REINSTATED,
    REMOVED,
    SILENCED,
    BANNED,
    UNBANNED,
    RENAMED,
    DELETED,
    BOT,
) = CHANGES
ABSENT = (NEVER_COMES, GOES_AWAY, RACES)
RULED_ON = (WITHDRAWS, DISQUALIFIED, REINSTATED, SILENCED)


def cells(*groups):
    """Each group is an expected value, and then the changes that have it."""
    pairs = [(change, expected) for expected, *changes in groups for change in changes]
    assert len(pairs) == len(dict(pairs))
    return dict(pairs)


def titled(form):
    return cells(
        (form.format("Sam"), *ABSENT, *RULED_ON, REMOVED, UNBANNED, BOT),
        (form.format("Banned player"), BANNED),
        (form.format("Max"), RENAMED),
        (form.format("Deleted player"), DELETED),
    )


TABLE = {
    # For how long the round waits for Sam once the others have ended.
    "a round": cells(
        (
            "not at all",
            WITHDRAWS,
            DISQUALIFIED,
            REINSTATED,
            REMOVED,
            BANNED,
            UNBANNED,
            DELETED,
            BOT,
        ),
        ("30 s", NEVER_COMES),
        ("90 s", GOES_AWAY, RACES, SILENCED, RENAMED),
    ),
    # The knockout is no club's, so a removal from the club does not reach it.
    "a knockout's cut": cells(
        ("Sam and Ada", GOES_AWAY, RACES, REINSTATED, REMOVED, SILENCED, UNBANNED),
        ("Max and Ada", RENAMED),
        ("Ada and Bob", NEVER_COMES, WITHDRAWS, DISQUALIFIED, BANNED, DELETED, BOT),
    ),
    "a table": cells(
        ("entered, 1", GOES_AWAY, RACES, REINSTATED, SILENCED, UNBANNED, RENAMED),
        ("entered, None", NEVER_COMES),
        ("withdrawn, 1", WITHDRAWS, REMOVED, DELETED),
        ("disqualified, None", DISQUALIFIED, BANNED, BOT),
    ),
    "the current season": cells(
        ("Sam 220", GOES_AWAY, RACES, WITHDRAWS, REINSTATED, REMOVED, SILENCED, UNBANNED),
        ("Sam 110", NEVER_COMES),
        ("Max 220", RENAMED),
        ("Deleted player 220", DELETED),
        ("Ada 220", DISQUALIFIED, BANNED, BOT),
    ),
    "an ended season": cells(
        ("Sam 110", *ABSENT, WITHDRAWS, REINSTATED, REMOVED, SILENCED, UNBANNED, BOT),
        ("Max 110", RENAMED),
        ("Deleted player 110", DELETED),
        ("Ada 110", DISQUALIFIED, BANNED),
    ),
    "a club's seats": cells(
        ("full", *ABSENT, *RULED_ON, UNBANNED, RENAMED, BOT),
        ("one is free", REMOVED, BANNED, DELETED),
    ),
    # Who organises the next week of the schedule that Sam made.
    "a club's schedules": cells(
        ("Sam", *ABSENT, *RULED_ON, UNBANNED, BOT),
        ("Max", RENAMED),
        ("Oz", REMOVED, BANNED, DELETED),
    ),
    "the list of tournaments": cells(
        ("listed, and Sam's own", *ABSENT, *RULED_ON, REMOVED, UNBANNED, RENAMED, BOT),
        ("not listed, and the moderators'", BANNED, DELETED),
    ),
    "a tournament's chat": cells(
        ("Sam said, and can", *ABSENT, WITHDRAWS, DISQUALIFIED, REINSTATED, BOT),
        ("Sam said, and cannot", REMOVED, SILENCED),
        ("Max said, and can", RENAMED),
        ("nobody said, and can", UNBANNED),
        ("nobody said, and cannot", BANNED, DELETED),
    ),
    "titles": titled("{}'s challenge"),
    "previews": titled("{}'s challenge"),
    "calendars": titled("{0}'s challenge, {0}'s night"),
    "CSV": cells(
        ("1,Sam", *ABSENT, WITHDRAWS, REINSTATED, REMOVED, SILENCED, UNBANNED, BOT),
        (",Sam", DISQUALIFIED),
        (",Banned player", BANNED),
        ("1,Max", RENAMED),
        ("1,Deleted player", DELETED),
    ),
    "reports": cells(
        ("Sam: rude words", *ABSENT, *RULED_ON, REMOVED, BOT),
        ("Max: rude words", RENAMED),
        ("closed, and kept", BANNED, UNBANNED),
        ("erased", DELETED),
    ),
    # Whether the link that Sam joined by still works.
    "invites": cells(
        ("works", *ABSENT, *RULED_ON, RENAMED, DELETED, BOT),
        ("replaced", REMOVED, BANNED, UNBANNED),
    ),
}


class Club:
    def __init__(self, server):
        self.server = server

    async def gather(self):
        server = self.server
        names = ("Oz", "Sam", "Ada", "Bob", "Cy", "Mo")
        self.oz, self.sam, self.ada, self.bob, self.cy, self.mo = [
            await server.wire(name) for name in names
        ]
        await operate(server, "moderator", "Mo")
        self.rivals = {self.ada: 2, self.bob: 1, self.cy: 0}
        self.club, self.invite = await found_club(self.oz, self.sam, *self.rivals)
        await self.oz.ok("set_officer", club=self.club, player="Sam")
        self.past = await hold_evening(server, self.club, {self.sam: 3, **self.rivals})
        await self.oz.ok("new_season", club=self.club)
        self.recent = await hold_evening(server, self.club, {self.sam: 3, **self.rivals})
        await self.sam.ok("schedule", club=self.club, **EVENING | {"name": "Sam's night"})
        await self.sam.ok("say", tournament=self.recent, text="rude words")
        await self.ada.ok("report", player="Sam", tournament=self.recent)
        self.challenge = await organise(self.sam, "anytime", name="Sam's challenge", deals=1)
        entrants = (self.sam, *self.rivals)
        self.evening = await organise(self.oz, "rounds", *entrants, deals=1, club=self.club)
        self.knockout = await organise(self.oz, "knockout", *entrants, deals=2, break_s=3600)

    async def start_rounds(self, *, with_sam):
        self.seats = {}
        for code in (self.evening, self.knockout):
            await self.oz.ok("start_round", tournament=code)
            seat = self.seats[code] = await take_seat(self.server, self.ada, code, 1)
            if with_sam:
                await play(self.sam, seat.race, seat.line(3))
        self.started_ms = self.server.clock.steady_ms

    async def make(self, change):
        oz, sam, mo = self.oz, self.sam, self.mo
        codes = (self.past, self.recent, self.evening, self.knockout)
        if change in (NEVER_COMES, GOES_AWAY):
            await sam.socket.close()
        elif change == RACES:
            await open_daily(sam)
        elif change == WITHDRAWS:
            for code in codes:
                await sam.ok("withdraw", tournament=code)
        elif change in (DISQUALIFIED, REINSTATED):
            for code in codes:
                await oz.ok("disqualify", tournament=code, player="Sam")
                if change == REINSTATED:
                    await oz.ok("reinstate", tournament=code, player="Sam")
        elif change == SILENCED:  # An officer cannot be.
            await oz.ok("set_officer", club=self.club, player="Sam", officer=False)
            for code in codes:
                await oz.ok("silence", tournament=code, player="Sam")
            await oz.ok("set_officer", club=self.club, player="Sam")
        elif change == REMOVED:
            await oz.ok("remove_member", club=self.club, player="Sam")
        elif change in (BANNED, UNBANNED):
            await mo.ok("ban", player="Sam")
            if change == UNBANNED:
                for code in codes:  # Each has then acted on the ban.
                    await view_of(oz, code)
                await operate(self.server, "unban", "Sam")
        elif change == RENAMED:
            await mo.ok("rename", player="Sam", name="Max")
        elif change == DELETED:
            await sam.ok("delete_account", name="Sam")
        else:
            assert change == BOT
            await sam.ok("hello", token=sam.token, bot=True)

    async def finish_rounds(self):
        for code, seat in self.seats.items():
            await view_of(self.oz, code)
            for wire, score in self.rivals.items():
                await finish(wire, seat, score)
        for code in self.seats:
            await view_in_time(self.server, self.oz, code, round_in_play=False)
            if code == self.evening:
                waited_s = round((self.server.clock.steady_ms - self.started_ms) / 30_000) * 30
        return f"{waited_s} s" if waited_s else "not at all"

    async def look(self):
        server, oz, club = self.server, self.oz, self.club
        seen = {"a round": await self.finish_rounds()}
        rows = (await view_of(oz, self.knockout))["rows"]
        through = [row["name"] for row in rows if row["status"] == "entered"]
        seen["a knockout's cut"] = " and ".join(through)
        (row,) = (
            r for r in (await view_of(oz, self.evening))["rows"] if r["player"] == self.sam.id
        )
        seen["a table"] = f"{row['status']}, {row['rank']}"
        for place, number in (("an ended season", 1), ("the current season", 2)):
            table = await season_of(oz, club, season=number)
            sams = [row for row in table if row[0] not in ("Ada", "Bob", "Cy")]
            name, _, points, _ = (sams or table)[0]
            seen[place] = f"{name} {points}"
        seen["a tournament's chat"] = await self.chat()
        seen["reports"] = await self.reports()

        stranger, page = await server.wire("Zed"), await oz.ok("club", club=club)
        listed = column((await stranger.ok("tournaments"))["tournaments"], "tournament")
        closing = await self.mo.ask("edit_tournament", tournament=self.challenge, break_s=5)
        seen["the list of tournaments"] = ", and ".join(
            [
                "listed" if self.challenge in listed else "not listed",
                "the moderators'" if closing["type"] == "ok" else "Sam's own",
            ]
        )
        seen["titles"] = (await view_of(stranger, self.challenge))["name"]
        preview = (await server.get(f"/t/{self.challenge}"))[2].decode()
        seen["previews"] = html.unescape(re.search(r'og:title" content="([^"]*)"', preview)[1])
        feeds = [
            await server.get(f"/api/tournaments/{self.challenge}.ics"),
            await server.get(page["calendar"]),
        ]
        events = [e for _, _, body in feeds for e in vobject.readOne(body.decode()).vevent_list]
        titles = dict.fromkeys(e.summary.value for e in events if e.summary.value != "Club night")
        seen["calendars"] = ", ".join(titles)
        text = (await server.get(f"/api/tournaments/{self.recent}.csv"))[2].decode()
        lines = csv.DictReader(io.StringIO(text))
        (line,) = (line for line in lines if line["name"] not in ("Ada", "Bob", "Cy"))
        seen["CSV"] = f"{line['rank']},{line['name']}"

        old = await stranger.ask("join_club", invite=self.invite)
        seen["invites"] = "replaced" if old.get("code") == "not_found" else "works"
        new = await stranger.ask("join_club", invite=page["invite"])
        seen["a club's seats"] = "full" if new.get("code") == "room_full" else "one is free"
        seen["a club's schedules"] = await self.next_organiser(page["schedules"][0])
        return seen

    async def chat(self):
        await self.oz.ok("say", tournament=self.recent, text="Thanks")
        reader = await self.server.wire(token=self.cy.token)
        await reader.ok("follow", tournament=self.recent)
        await reader.event("said", text="Thanks")
        name = column(only(reader.log, "said", text="rude words"), "name") or ["nobody"]
        returning = await self.server.wire()
        with suppress(AssertionError):
            await returning.hello(token=self.sam.token)
        reply = await returning.ask("say", tournament=self.recent, text="Hello")
        return f"{name[0]} said, and {'can' if reply['type'] == 'ok' else 'cannot'}"

    async def reports(self):
        for case in (await self.mo.ok("moderation"))["cases"]:
            if case["reports"]:
                return f"{case['name']}: {case['reports'][0]['said'][0]}"
        node = getattr(self.server, "nodes", [self.server])[0]
        return (
            "closed, and kept" if await node.store.db.read("SELECT said FROM reports") else "erased"
        )

    async def next_organiser(self, schedule):
        first = schedule["weeks"][0]
        self.server.clock.advance(5 * DAY_S)
        while True:
            (schedule,) = (await self.oz.ok("club", club=self.club))["schedules"]
            if (code := schedule["weeks"][0]["tournament"]) not in (None, first["tournament"]):
                return (await view_of(self.oz, code))["organiser_name"]
            self.server.clock.advance(5)


@pytest.mark.across_nodes
@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_reaches_every_place(new_server, change):
    limits = Limits(members_per_club=5)
    async with await new_server(clock=HandClock(), limits=limits) as server:
        club = Club(server)
        await club.gather()
        await club.start_rounds(with_sam=change != NEVER_COMES)
        await club.make(change)
        assert await club.look() == {place: row[change] for place, row in TABLE.items()}
