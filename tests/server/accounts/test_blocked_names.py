"""The operator's list stops a disguised name, and no honest one."""

import pytest

from samedeal_server.accounts.new_names import BlockedNames


@pytest.mark.parametrize(
    ("line", "blocked", "free"),
    [
        (
            "*porn*",
            ["p0rn", "P.o.r.n", "p o r n star", "P.o.r.nstar", "xxPORNxx", "Po-rn69", "Pörn"],
            ["Tom Pomeroy", "Pom", "Pømeroy", "P. Ornstein", "Filippo R. Neri"],
        ),
        ("*porn*", ["p\u043ernstar", "Ｐｏｒｎｓｔａｒ", "𝐩𝐨𝐫𝐧𝐬𝐭𝐚𝐫", "MyP0rnName"], []),
        (
            "*nazi*",
            ["NAZ1", "n_a_z_i", "Neonazi88", "na zi", "Nazl"],
            ["Anna Zimmer", "anna.zimmer", "Anna-Zita", "Nazli", "Anna Z. Ivanova"],
        ),
        ("*a$$*", ["a$$", "BigA$$", "a.$.$"], ["Maria", "Cassandra", "A$AP"]),
        ("*sh!t*", ["Sh!tty"], ["Ashton"]),
        ("*anal*", ["xAnalx", "An4 anal"], ["Ana Lopez", "Anaïs", "ANAIS", "Ana1990", "Diana1"]),
        ("*hitler*", ["xHitIerx", "H1tler"], ["Whit Leroy"]),
        ("*bum*", ["Bummer"], ["Hepburn"]),
        ("*cop*", ["\u0441\u043e\u0440"], ["Сорокин"]),
        ("*сор*", ["Мусор"], ["Copeland"]),
        ("*कम*", ["कमल"], ["काम"]),
        ("*🖕*", ["Ada 🖕"], ["Ada"]),
        ("admin*", ["Admin 2", "Adrnin", "a-d-m-i-n", "administrator"], ["Badminton", "Ad Minton"]),
        ("*bot", ["Robot", "My b.o.t"], ["Bottle", "Bob Ot"]),
        ("[mod]*", ["[MOD] Ada"], ["Modesto"]),
        ("s*m", ["Sam", "sm", "Sam Sam"], ["Sams", "Asam"]),
        ("*club secretary*", ["TheClubSecretary", "A club-secretary"], ["Club"]),
        ("Smith, John", ["Smith John"], ["Smith", "John"]),
        ("Fan #1", ["fan1"], ["Fan"]),
    ],
)
def test_a_line_blocks_what_spells_it_and_not_what_holds_it_by_accident(line, blocked, free):
    names = BlockedNames([line])
    assert [name for name in (*blocked, *free) if names.blocks(name)] == blocked


@pytest.mark.parametrize(
    "line",
    [
        *("warden  # staff", "warden\t#staff", "warden# staff", " Warden\u00a0"),
        *('"warden"', "warden,,", "warden;# staff", '"warden","# staff, all of them"', "“warden”"),
        *("warden,staff", "warden;staff", "warden\tstaff", '"warden";"staff"'),
    ],
)
def test_comments_and_what_a_spreadsheet_adds_are_no_part_of_a_name(line):
    names = BlockedNames([line, "# Ada", '"# Ada, too"', "", ";;", "*", '"*"'])
    tried = ("Warden", "Warden staff", "Ada", "Ada too", "!!!")
    assert [name for name in tried if names.blocks(name)] == ["Warden"]
