"""The server's own tests again, on PostgreSQL and NATS, with each connection on the next node."""

import inspect
from importlib import import_module

_MODULES = [
    "server.accounts.test_hello",
    "server.net.test_http",
    "server.room.test_lobbies",
    "server.api.test_odd_requests",
    "server.room.test_racing",
    "server.room.test_rematches",
    "server.hosting.test_resending",
    "server.room.test_watching",
]
# What such a test reaches for exists only on one server.
_ONE_SERVER_ONLY = (
    "rows_in(",
    "restart(",
    ".parts",
    ".meters",
    "HeldCommit",
    "server.db",
    "server.store",
)
# Each node knows only the order in which its own rooms were opened.
_IN_ONE_ORDER = ("test_the_list_puts_open_lobbies_first_and_omits_private_rooms",)

for _name in _MODULES:
    for _title, _member in vars(import_module(f"tests.{_name}")).items():
        if not _title.startswith("test_"):
            if hasattr(_member, "_fixture_function_marker"):
                globals()[_title] = _member
        elif {"server", "still_server"} & set(inspect.signature(_member).parameters):
            _source = inspect.getsource(_member)
            if not any(word in _source for word in _ONE_SERVER_ONLY + _IN_ONE_ORDER):
                globals()[_title] = _member
