"""Quick match: the queue, and the rooms that come of it."""

from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import assert_never

from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_protocol.games import find_game
from samedeal_protocol.messages.base import Ok, Player, Strength
from samedeal_protocol.messages.quick_match import (
    BotOfferEvent,
    Queued,
    Quick,
    QuickRequest,
    Searcher,
    Unqueue,
)
from samedeal_protocol.messages.racing import BoardEvent, GetBoard
from samedeal_server.base.clock import Clock
from samedeal_server.base.signals import Signal, Signals
from samedeal_server.contest.searches import Searches
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.notices import NoticeReader
from samedeal_server.hosting.opener import Opener
from samedeal_server.hosting.router import Router
from samedeal_server.room.journal import Member, Options, RoomState
from samedeal_server.room.policy import policy_of
from samedeal_server.room.step import Ask
from samedeal_server.scoring.days import DAY_MS
from samedeal_server.scoring.pairing import Ticket, next_pair_ms, pairs, wait_after_dodging
from samedeal_server.scoring.ratings import Skill
from samedeal_server.storage.races.races import RaceStore
from samedeal_server.storage.races.tickets import TicketStore, claim_tickets

LIMIT_S = 900
COUNTDOWN_S = 5
BOT_OFFER_MS = 20_000
RATED_MEETINGS_A_DAY = 3
_TRY_AGAIN_MS = 1000
_SEARCHERS_SHOWN = 20


@dataclass(eq=False)
class Matchmaker:
    tickets: TicketStore
    races: RaceStore
    searches: Searches
    opener: Opener
    router: Router
    committer: Committer
    notices: NoticeReader
    signals: Signals
    clock: Clock
    # These players have stopped searching, but their tickets have yet to be withdrawn.
    _left: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        self.signals.on("presence", self._drop_closed)

    async def keep_pairing(self) -> None:
        await self.signals.keep_up("tickets", self._pair)

    async def answer(self, request: QuickRequest, peer: Peer) -> Struct:
        player = peer.signed_in()
        match request:
            case Quick():
                return await self._queue(player, find_game(request.game).name, peer)
            case Unqueue():
                await self._unqueue(player.id, peer)
                return Ok()
            case _:
                assert_never(request)

    async def searching(self) -> list[Searcher]:
        tickets = await self.tickets.first(_SEARCHERS_SHOWN)
        return [Searcher(t.player.name, t.player.bot, t.game, t.rating) for t in tickets]

    def hang_up(self, peer: Peer) -> None:
        if peer.player:
            self._drop_closed(peer.player.id, gone=peer)

    async def _queue(self, player: Player, game: str, peer: Peer) -> Queued:
        skill, _ = (await self.races.skills(player.id)).get(game, (Skill(), 0))
        if room := await self._match_in_play(player):
            self.router.introduce(peer, player, room)
            return Queued(skill.rating, room)
        now_ms = self._now_ms()
        if wait_ms := wait_after_dodging(await self.tickets.dodges(player.id), now_ms):
            why = "You have left several matches before they began"
            raise Refused("rate_limited", f"{why}: try again in {ceil(wait_ms / 1000)} s", wait_ms)
        # A notice about the new ticket must find its search there, so none is read in between.
        async with self.notices.paused():
            try:
                ticket, notice = await self.tickets.add(Ticket(player, game, skill.rating, now_ms))
            except BaseException:
                if not self.searches.of(player.id):
                    self._abandon(player.id)  # The ticket may have been stored all the same.
                raise
            self._left.discard(player.id)
            self.searches.begin(ticket, peer, notice)
        self.signals.send(Signal("tickets"))
        return Queued(skill.rating)

    async def _match_in_play(self, player: Player) -> str | None:
        """The room of a quick match in which the player's own game has yet to end."""
        await self.committer.require_settled()  # The player may just have left one.
        for state in await self.router.states_of(player.id):
            if policy_of(state).kind == "quick":
                seat = await self.router.ask(state.code, Ask(player, GetBoard(state.race or "")))
                if not isinstance(seat, BoardEvent) or seat.status == "playing":
                    return state.code
        return None

    async def _unqueue(self, player: str, peer: Peer) -> None:
        """A connection that is waiting stops alone. Any other stops the player's whole search."""
        search = self.searches.of(player)
        if search and peer in search.peers:
            self._drop_closed(player, gone=peer)
            if player in self._left:
                await self.tickets.withdraw([player])
        else:
            await self.tickets.cancel(player, self._now_ms())
            await self.notices.read()

    def _drop_closed(self, player: str, gone: Peer | None = None) -> None:
        """Take connections that have closed or been signed out off the player's search."""
        if search := self.searches.of(player):
            own = (peer for peer in search.peers if peer.player and peer.player.id == player)
            search.peers = [peer for peer in own if peer is not gone and peer.open]
            if not search.peers:
                self._abandon(player)

    def _abandon(self, player: str) -> None:
        self.searches.end(player)
        self._left.add(player)
        self.signals.send(Signal("tickets"))

    async def _pair(self) -> int | None:
        """Returns when a wait will have grown long enough for a pair, or for the offer of a bot."""
        if not (self.searches or self._left):
            return None
        tickets, now_ms = await self._queue_in_store(), self._now_ms()
        for pair in pairs(tickets, now_ms):
            ids = [ticket.player.id for ticket in pair]
            # A room is opened on a node where one of its players is.
            if any(map(self.searches.of, ids)) and self._left.isdisjoint(ids):
                await self._open(pair)
        for search in self.searches:
            if not search.offered_bot and self._now_ms() - search.ticket.since_ms >= BOT_OFFER_MS:
                search.offered_bot = True
                search.tell(BotOfferEvent(search.ticket.game, _strength_for(search.ticket.rating)))
        due = [s.ticket.since_ms + BOT_OFFER_MS for s in self.searches if not s.offered_bot]
        if (pair_ms := next_pair_ms(tickets)) is not None:
            due.append(pair_ms if pair_ms > now_ms else now_ms + _TRY_AGAIN_MS)
        return min(due, default=None)

    async def _queue_in_store(self) -> list[Ticket]:
        """Make the stored queue agree with the searches on this server, and return it."""
        for search in self.searches:
            self._drop_closed(search.ticket.player.id)
        if left := list(self._left):
            await self.tickets.withdraw(left)
            self._left.difference_update(left)
        tickets = await self.tickets.all()
        stored = {ticket.player.id for ticket in tickets}
        for search in self.searches:
            player = search.ticket.player.id
            if player not in stored and self.searches.of(player) is search:
                await self.tickets.restore(search.ticket, search.after_notice)
                if not self.searches.of(player):
                    self._abandon(player)  # The search ended while its ticket was put back.
        return tickets

    async def _open(self, pair: tuple[Ticket, Ticket]) -> None:
        (one, other), now_ms = (ticket.player for ticket in pair), self._now_ms()
        met = await self.races.rated_meetings(one.id, other.id, now_ms - DAY_MS)
        rated = met < RATED_MEETINGS_A_DAY
        options = Options(
            pair[0].game, 2, "winnable", LIMIT_S, COUNTDOWN_S, quick=True, rated=rated
        )
        try:
            code = self.opener.free_code()
        except Refused:
            return  # They wait on, until the server has space.
        members = {player.id: Member(player, ready=True) for player in (one, other)}
        state = RoomState(code, options, members, started=True)
        claim = partial(claim_tickets, pair=pair, room=code, now_ms=now_ms)
        async with self.notices.paused():  # A change to an account must find the room open.
            opened = await self.opener.open_if(state, claim)
        if opened:
            await self.notices.read()

    def _now_ms(self) -> int:
        return self.clock.now().wall_ms


def _strength_for(rating: int) -> Strength:
    return "easy" if rating < 1350 else "medium" if rating < 1700 else "hard"
