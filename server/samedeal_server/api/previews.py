"""What a chat program shows of a pasted link. It tells no more than the link itself opens."""

from dataclasses import dataclass
from typing import NamedTuple

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import GAMES, find_game
from samedeal_protocol.messages.base import DELETED_NAME
from samedeal_protocol.records import Record
from samedeal_protocol.rulebook import summary
from samedeal_server.api.pacing import Pacing
from samedeal_server.base.codes import tidy_invite, tidy_room_code
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.settings import Settings
from samedeal_server.hosting.archive import Archive
from samedeal_server.room import lobby
from samedeal_server.room.journal import RoomState
from samedeal_server.room.policy import policy_of
from samedeal_server.scoring.days import minutes_and_seconds, timestamp
from samedeal_server.storage.engines.database import StoreError
from samedeal_server.storage.store import Store
from samedeal_server.tournament_rules.state import State

_FORMATS = {
    "anytime": "to play whenever you like",
    "rounds": "played in rounds",
    "knockout": "in a knockout",
}
_SAME_DEAL = "Everybody gets the same deal."


class Preview(NamedTuple):
    title: str
    description: str


@dataclass(eq=False)
class Previews:
    store: Store
    archive: Archive
    pacing: Pacing
    guesses: RateLimit
    settings: Settings

    @property
    def of_site(self) -> Preview:
        return Preview(
            self.settings.site_name or "samedeal", f"Race your friends at solitaire. {_SAME_DEAL}"
        )

    async def of_link(self, kind: str, code: str, address: str) -> Preview:
        """`kind` is the first part of its path. What cannot be shown looks like the site."""
        if self.settings.members_only:
            return self.of_site
        try:
            await self.pacing.count_query(address)
            self.guesses.check(address)
            preview = await self._find(kind, code, address)
        except (Refused, StoreError):
            return self.of_site
        if preview is None:
            self.guesses.try_take(address)
        return preview or self.of_site

    async def _find(self, kind: str, code: str, address: str) -> Preview | None:
        """None if the code is wrong."""
        match kind:
            case "r":
                rooms = await self.store.rooms.owners([tidy_room_code(code)])
                return next((_of_room(state) for _, state in rooms.values()), None)
            case "t":
                found = await self.store.tournaments.head(tidy_room_code(code))
                return (
                    _of_tournament(await self.store.tournaments.state(found.code))
                    if found
                    else None
                )
            case "join":
                name = await self.store.clubs.name_by_invite(tidy_invite(code))
                return Preview(f"Join {name}", f"A solitaire club. {_SAME_DEAL}") if name else None
            case "daily":
                title = f"Today's {find_game(code).title} daily"
                return Preview(title, f"One attempt, on a deal that can be won. {_SAME_DEAL}")
            case "replay":
                record = (await self.archive.open(code, address)).record
                return _of_record(
                    record,
                    await self.store.players.banned_among([row.player for row in record.players]),
                )
            case _:
                return self.of_site


def _of_room(state: RoomState) -> Preview:
    game, free = GAMES[state.options.game], state.options.seats - len(state.members)
    if free > 0 and not policy_of(state).fixed_seats:
        title = f"{lobby.host_of(state).name} invites you to a race of {game.title}"
        return Preview(title, f"{free} of {state.options.seats} seats are free. {_SAME_DEAL}")
    return Preview(f"Watch {game.title} solitaire", f"{summary(game)}. {_SAME_DEAL}")


def _of_tournament(state: State) -> Preview:
    rules, when = state.rules, ""
    if state.called_off:
        when = " It was called off."
    elif state.phase == "finished":
        when = " It has finished."
    elif state.phase == "waiting" and state.starts_at_ms:
        when = f" It starts at {timestamp(state.starts_at_ms)[:16].replace('T', ' ')} UTC."
    count = "1 deal" if rules.deals == 1 else f"{rules.deals} deals"
    deals = f"{count} of {GAMES[rules.game].title} solitaire"
    return Preview(state.name, f"{deals}, {_FORMATS[rules.format]}.{when}")


def _of_record(record: Record, banned: set[str]) -> Preview:
    game = GAMES[record.game]
    standing = [row for row in record.players if not (row.voided or row.player in banned)][:3]
    results = [
        f"{row.name or DELETED_NAME}: {row.score}/{game.goal} in {minutes_and_seconds(row.time_ms)}"
        for row in standing
    ]
    return Preview(f"A replay of {game.title} solitaire", " · ".join(results) or _SAME_DEAL)
