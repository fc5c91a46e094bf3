"""A `room` event lists exactly the requests that the room would carry out."""

import pytest

from samedeal_protocol.messages.base import Player
from samedeal_server.room.step import Changed
from tests.support.parties import only
from tests.support.rooms import LocalRoom

REQUESTS = {
    "join": ("join", {}),
    "add_bot": ("add_bot", {"strength": "hard"}),
    "remove": ("remove", {"player": "nobody", "removed": False}),
    "appoint": ("appoint", {"player": "bob", "role": None}),
    "silence": ("silence", {"player": "bob", "silenced": False}),
    "set_overlay": ("set_overlay", {"show": "table"}),
    "emote": ("say", {"emote": "wow"}),
    "text": ("say", {"text": "Hello"}),
    "start": ("start", {}),
    "ready": ("ready", {}),
}


def staffed(room, people):
    ada, bob, official, caster, removed, _ = people
    room.open(ada, bob, seats=4)
    ada.ok("appoint", player=official.id, role="official")
    ada.ok("appoint", player=caster.id, role="caster")
    ada.ok("remove", player=removed.id)
    ada.ok("silence", player=bob.id)


def racing(room, people):
    staffed(room, people)
    people[0].ok("start")


def finished(room, people):
    racing(room, people)
    room.clock.advance(900)


def quick_rematch(room, people):
    room.open_quick_match(*people[:2])
    room.clock.advance(903)


def ended_daily(room, people):
    people[0].ok("done", race=room.open_daily(people[0]))


def ended_heat(room, people):
    room.open_heat(*people[:2], casters=[people[3]], club=True)
    room.clock.advance(900)


@pytest.mark.parametrize("who", range(6))
@pytest.mark.parametrize(
    "scene", [staffed, racing, finished, quick_rematch, ended_daily, ended_heat]
)
def test_a_right_is_listed_exactly_if_its_request_is_carried_out(scene, who):
    for right, (type, fields) in REQUESTS.items():
        room = LocalRoom()
        people = room.players(6)
        scene(room, people)
        person, before = people[who], room.look()
        listed, seated = right in person.may(), any(p["id"] == person.id for p in before["players"])
        person.ok("watch")
        accepted = person.ask(type, **fields)["type"] == "ok"
        resent = (right == "join" and seated) or (right in ("ready", "start") and scene is racing)
        assert listed == (accepted and not resent), right


def test_the_event_says_what_kind_of_room_it_is(room):
    room.open_daily(*room.players(1))
    facts = ("kind", "fixed_seats", "starts_itself", "one_race", "free_seats")
    assert [room.look().get(fact) for fact in facts] == ["daily", True, True, True, None]


@pytest.mark.parametrize("seated", [True, False])
def test_somebody_removed_from_a_private_room_is_kept_out_until_that_is_taken_back(room, seated):
    ada, bob = room.players(2)
    room.open(ada, private=True)
    bob.ok("join" if seated else "watch")
    ada.ok("remove", player="bob")
    bob.event("gone", reason="removed")
    ada, bob = room.restart(ada, bob)
    assert [bob.code_of("watch"), bob.code_of("join")] == ["forbidden"] * 2
    assert bob.code_of("say", emote="wow") == "forbidden"
    room.tell(Changed(Player("bob", "Robert"), ousted=False))
    assert room.look()["removed"] == [{"player": "bob", "name": "Robert"}]
    ada.ok("remove", player="bob", removed=False)
    bob.ok("watch")
    bob.ok("join")
    assert "removed" not in room.look()


def test_somebody_removed_from_a_public_room_can_watch_it_without_its_chat(room):
    ada, bob = room.players(2)
    room.open(ada, bob)
    ada.ok("say", text="Before")
    ada.ok("remove", player="bob")
    bob.drain()
    bob.ok("watch")
    ada.ok("say", text="After")
    assert bob.code_of("say", text="Let me in") == "forbidden"
    assert not bob.heard("said")
    assert len(only(room.snapshot(), "said")) == 2


def test_a_result_that_is_shown_loses_the_name_of_a_banned_player(room):
    ada, bob = room.players(2)
    room.begin_race(ada, bob)
    room.clock.advance(900)
    ada.drain()
    room.tell(Changed(bob.player, ousted=True))
    assert [row["name"] for row in ada.event("result")["standings"]] == ["Ada", ""]


def test_a_caster_who_is_removed_during_a_race_is_no_longer_shown_it_live(room):
    ada, bob, caster = room.players(3)
    room.open(ada, bob)
    ada.ok("appoint", player=caster.id, role="caster")
    race = room.ready_up(ada, bob)
    assert ada.code_of("remove", player="bob") == "forbidden"
    ada.ok("remove", player=caster.id)
    caster.ok("watch")
    ada.play(race, ["draw"])
    assert not caster.heard("moved")
