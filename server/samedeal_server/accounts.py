"""Who a `hello` is from."""

from hashlib import sha256

from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.replies import Player
from samedeal_protocol.requests import MIN_TOKEN_LENGTH, Hello
from samedeal_server.clock import Clock
from samedeal_server.codes import new_id, new_token
from samedeal_server.names import read_name
from samedeal_server.storage.store import Store


class Accounts:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def greet(self, hello: Hello) -> tuple[Player, str]:
        """Find or register the player, and return the token too. Raises Refused or StoreError."""
        if hello.token is not None and (player := await self.find(hello.token)):
            if hello.bot and not player.bot:
                await self._store.declare_bot(player.id)
                player = replace(player, bot=True)
            return player, hello.token
        if hello.name is not None:
            return await self._register(hello.name, hello.token, bot=hello.bot)
        if hello.token is None:
            raise Refused(
                "bad_request", "`hello` needs a `name` to register or a `token` to return"
            )
        raise Refused("unauthorized", "This server does not know that token")

    async def find(self, token: str) -> Player | None:
        return await self._store.find_player(_hash(token))

    async def _register(self, typed: str, token: str | None, *, bot: bool) -> tuple[Player, str]:
        name = read_name(typed)
        if token is None:
            token = new_token()
        elif len(token) < MIN_TOKEN_LENGTH:
            needs = f"a new one needs {MIN_TOKEN_LENGTH} or more random characters"
            raise Refused("unauthorized", f"This server does not know that token, and {needs}")
        player = Player(new_id(), name.shown, bot)
        if await self._store.add_player(player, name.key, _hash(token), self._clock.now().wall_ms):
            return player, token
        # A retry can overtake the request that it repeats.
        if earlier := await self.find(token):
            return earlier, token
        raise Refused("name_taken", f"The name {name.shown} is taken on this server")


def _hash(token: str) -> bytes:
    # Tokens are long and random, so a slow hash would add nothing.
    return sha256(token.encode()).digest()
