"""The one place that says whether a sealed deal may be shown yet."""

from collections.abc import Awaitable, Callable
from typing import assert_never

from samedeal_protocol.errors import Refused
from samedeal_server.base.clock import Clock
from samedeal_server.hosting.committer import Committer
from samedeal_server.room.seal import DailySeal, Seal, TournamentSeal
from samedeal_server.scoring.days import day_of
from samedeal_server.storage.races.dailies import DailyStore


class Seals:
    def __init__(
        self,
        dailies: DailyStore,
        ask_tournament: Callable[[TournamentSeal], Awaitable[str | None]],
        committer: Committer,
        clock: Clock,
    ) -> None:
        self._ask_tournament = ask_tournament
        self._dailies = dailies
        self._committer = committer
        self._clock = clock

    async def why_sealed(self, seal: Seal | None) -> str | None:
        """A sentence that says when the deal opens, or None if it may be shown now."""
        match seal:
            case None:
                return None
            case DailySeal(game, day):
                if await self._daily_is_over(game, day):
                    return None
                until = "until that day is over in UTC and its last attempt has ended"
                return f"The daily of {day} is sealed {until}"
            case TournamentSeal():
                return await self._ask_tournament(seal)
            case _:
                assert_never(seal)

    async def require_lifted(self, seal: Seal | None) -> None:
        """Raises Refused while the deal is sealed."""
        if why := await self.why_sealed(seal):
            raise Refused("forbidden", why)

    async def _daily_is_over(self, game: str, day: str) -> bool:
        if day >= day_of(self._clock.now().wall_ms):
            return False
        await self._committer.require_settled()  # The end of the last attempt may be on its way.
        return await self._dailies.unseal(game, day)
