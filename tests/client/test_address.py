"""Servers and rooms as people type them."""

import pytest

from samedeal_client import Address, BadAddress, parse_room, parse_tournament
from samedeal_client.address import parse_club, parse_invite


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("host:8765", "ws://host:8765/ws"),
        (" HOST ", "ws://host:8765/ws"),
        (":9000", "ws://127.0.0.1:9000/ws"),
        ("localhost", "ws://127.0.0.1:8765/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
        ("cards.example.org", "wss://cards.example.org/ws"),
        ("cards.example.org:443", "wss://cards.example.org/ws"),
        ("cards.example.org:8765", "ws://cards.example.org:8765/ws"),
        ("http://cards.example.org", "ws://cards.example.org/ws"),
        ("192.168.1.5", "ws://192.168.1.5:8765/ws"),
        ("laptop.local", "ws://laptop.local:8765/ws"),
        ("https://example.org", "wss://example.org/ws"),
        ("<https://example.org/solitaire/>", "wss://example.org/solitaire/ws"),
        ("ws://example.org:81/ws", "ws://example.org:81/ws"),
    ],
)
def test_a_server_is_understood_as_typed(typed, url):
    assert Address.parse(typed).socket_url == url


@pytest.mark.parametrize("typed", ["", "ftp://host", "host:port", "a b", "http://[", ":99999"])
def test_a_bad_address_says_what_to_write(typed):
    with pytest.raises(BadAddress, match="write host:8765"):
        Address.parse(typed)


def test_a_room_is_a_code_in_any_case_or_a_pasted_link():
    assert parse_room(" k7q-p2m ") == (None, "K7QP2M")
    server = Address.parse("https://example.org/solitaire")
    assert parse_room("(https://example.org/solitaire/r/k7qp2m?from=chat).") == (server, "K7QP2M")
    assert parse_room("https://example.org/solitaire/?utm=1#/r/k7qp2m?a=b") == (server, "K7QP2M")


@pytest.mark.parametrize(
    ("parse", "path"),
    [(parse_room, "r"), (parse_tournament, "#/t"), (parse_club, "c"), (parse_invite, "join")],
)
def test_a_link_with_no_scheme_leads_where_it_would_in_a_browser(parse, path):
    for site, meant in [
        ("cards.example.org", "https://cards.example.org"),
        ("Example.org/solitaire", "https://example.org/solitaire"),
        ("192.168.1.5:8765", "http://192.168.1.5:8765"),
    ]:
        address, code = parse(f"{site}/{path}/k7qp2m")
        assert (str(address), code) == (meant, "K7QP2M")
