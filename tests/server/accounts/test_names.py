import shutil
import sqlite3
from contextlib import closing
from string import ascii_uppercase

import pytest

from samedeal_protocol.errors import Refused
from samedeal_server.accounts.new_names import read_new_name
from samedeal_server.base.look_alikes import look_of
from samedeal_server.base.names import read_name
from samedeal_server.storage.players.player_names import name_key
from tests.support.boards import ROOT
from tests.support.contestants import DAY_S
from tests.support.parties import code_of
from tests.support.server_command import run_in_process
from tests.support.servers import LocalServer

ZWJ, ZWNJ, EMOJI_STYLE = "\u200d", "\u200c", "\ufe0f"
CODER = f"👩{ZWJ}💻"
WALES = "🏴" + "".join(chr(0xE0000 + ord(c)) for c in "gbwls\x7f")
FALSE_MARCO = "M\u0430rco"

TWINS = [
    ("Marco", FALSE_MARCO),
    ("Marco", "M\u0410RC\u041e"),
    ("Marco", "\u039carc\u03bf"),
    ("Marco", "Marco\u2800"),
    ("Mario", "M\u0410RIO"),
    ("Mario", "Mari\u0307o"),
    ("Ivan", "\u0406van"),
    ("Alice", "AIice"),
    ("Bill", "BiII"),
    ("Bepa", "Вера"),
    ("Вера", "Вepа"),
    ("Zoë", "Zo\u0451"),
    ("José", "Jos\u00e9\u0301"),
    ("O'Neil", "O\u2019Neil"),
    ("カナ", "力ナ"),
    ("علي", "عل\u06cc"),
    ("क्ष", f"क्{ZWJ}ष"),
    ("Ada 🏴", f"Ada {WALES}"),
    ("Marco", "Mar\u03f2o"),
    ("fred", "\u017fred"),
    ("D'Arcy", "D\u00b4Arcy"),
    ("Marco", "Ｍ\u0430ｒｃｏ"),
    ("Marco", "𝖬\u0430𝗋𝖼𝗈"),
    ("Mª José", "Mª J\u043esé"),
]
NEIGHBOURS = [
    *(("P1", "Pl"), ("Ada0", "AdaO"), ("Ian", "lan"), ("Bern", "Bem"), ("Mario", "Marlo")),
    *(("Élia", "Éila"), ("Zoe", "Zoë"), ("Анна", "Anna"), ("Ана", "Ала"), ("각가", "가까")),
    *(("Ada 👍🏻", "Ada 👍🏿"), ("Ada 🇫🇷", "Ada 🇮🇹"), ("Mary Ann", "MaryAnn"), ("Bot1", "BotI")),
]


def alike(one, other):
    return look_of(read_name(one).shown).resembles(look_of(read_name(other).shown))


def test_twins_look_alike_and_honest_neighbours_do_not():
    assert [pair for pair in TWINS if not (alike(*pair) and alike(*pair[::-1]))] == []
    assert [pair for pair in NEIGHBOURS if alike(*pair)] == []


def test_no_two_names_of_a_numbered_or_lettered_series_look_alike():
    by_skeleton = {}
    for tail in (*range(10_000), *ascii_uppercase):
        look = look_of(f"Bot{tail}")
        others = by_skeleton.setdefault(look.skeleton, [])
        assert not any(map(look.resembles, others)), tail
        others.append(look)


def test_honest_names_in_any_script_and_emoji_come_back_whole():
    for name in (
        *("Ольга", "Νίκος", "محمد", "שרה", "प्रिया", "สมชาย", "李明", "さくら", "민준", "Nguyễn"),
        *(f"علی{ZWNJ}رضا", "Иван Smith", "Robot", "Ada (UK)", "House", "Easy House", "Ghost"),
        *(
            f"Ada {CODER}",
            f"👩🏽{ZWJ}💻",
            "🇧🇷",
            WALES,
            f"1{EMOJI_STYLE}\u20e3",
            "\U0001fa77 \ufffd",
        ),
        f"🏳{EMOJI_STYLE}{ZWJ}🌈",
    ):
        assert read_new_name(name).shown == name


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Mª José", "ma josé"),
        ("1º Dan", "1o dan"),
        ("Ada²", "ada2"),
        ("Ａｄａ", "ada"),
        ("Ada™", "adatm"),
        ("D´Arcy", "d \u0301arcy"),
        ("Henry Ⅷ", "henry viii"),
    ],
)
def test_a_name_is_shown_as_typed_and_keeps_the_key_that_is_stored(typed, key):
    assert read_new_name(f" {typed} ") == (typed, key)


def test_joiners_and_selectors_make_no_second_name():
    for one, other in [
        (CODER, "👩💻"),
        (CODER, f"👩{EMOJI_STYLE}{ZWJ}💻"),
        (f"1{EMOJI_STYLE}\u20e3", "1\u20e3"),
        ("Ada", f"A{EMOJI_STYLE}da"),
    ]:
        assert read_name(one).key == read_name(other).key
    for name in (
        f"Ada{ZWJ}",
        f"{CODER}{ZWJ}",
        f"👩{ZWJ}{ZWJ}💻",
        f"1{ZWJ}2",
        "🏴\U000e0061\U000e007f",
    ):
        with pytest.raises(Refused, match="cannot contain U"):
            read_name(name)


def test_nobody_takes_a_label_or_a_house_bots_name():
    stand_ins = ("(deleted)", "(Former  player)")
    for name in (*stand_ins, "Ada (BOT)", "Ada(b\u043et)", "Ada （you）", "Ada (you, host)"):
        with pytest.raises(Refused, match="label"):
            read_new_name(name)
    for name in ("House Easy (bot)", "H\u043euse Hard", "H0use Mediurn", "house-easy bot"):
        with pytest.raises(Refused, match="the bot House"):
            read_new_name(name)


@pytest.mark.across_nodes
async def test_a_look_alike_is_refused_until_the_deleted_name_is_free(still_server):
    marco, wire = await still_server.wire("Marco"), await still_server.wire()
    assert "looks too much like" in (await wire.refused("hello", name=FALSE_MARCO))["message"]
    await still_server.wire("Bern")
    await still_server.wire("Bem")

    await marco.ok("delete_account", name="Marco")

    assert await code_of(wire, "hello", name=FALSE_MARCO) == "name_taken"
    still_server.clock.wall_ms += 30 * DAY_S * 1000
    await wire.hello(FALSE_MARCO)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_names_that_the_first_release_wrote_work_and_are_protected(tmp_path, release):
    """It could also rename a player in a database that the second release had migrated."""
    stored = shutil.copyfile(ROOT / f"tests/releases/{release}/database.sqlite", tmp_path / "db")
    names = {"a": "Marco", "b": FALSE_MARCO, "c": "Robo (bot)"}
    with closing(sqlite3.connect(stored)) as db, db:
        for id, name in names.items():
            sql = "INSERT INTO players (id, name, name_key, bot, created_ms) VALUES (?, ?, ?, 0, 0)"
            db.execute(sql, (id, name, name_key(read_name(name))))
        sql = "UPDATE players SET name = 'Paula', name_key = ? WHERE name = 'Ada'"
        assert db.execute(sql, (name_key(read_name("Paula")),)).rowcount == 1

    async with LocalServer(stored) as server:
        for look_alike in ("P\u0430ula", "Marc\u043e"):
            assert await code_of(await server.wire(), "hello", name=look_alike) == "name_taken"
        ada = await server.wire("Ada")
        for id, name in names.items():
            assert (await ada.ok("profile", player=name))["player"] == id


@pytest.mark.slow
async def test_the_operator_renames_by_the_same_rules(still_server):
    for name in ("Marco", "Ada"):
        await still_server.wire(name)

    async def rename(*names):
        return await run_in_process("rename", *names, "--db", still_server.db)

    assert "looks too much like" in (await rename("Ada", FALSE_MARCO))[1]
    assert "label" in (await rename("Ada", "(deleted)"))[1]
    assert (await rename("Ada", f"{CODER} {WALES}"))[1].endswith(f"is now {CODER} {WALES}.\n")
    assert (await rename("Marco", FALSE_MARCO))[0] == 0
    assert await code_of(await still_server.wire(), "hello", name="Marco") == "name_taken"
