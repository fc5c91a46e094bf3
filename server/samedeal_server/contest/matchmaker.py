"""Quick match: the queue, and the rooms that come of it."""

from functools import partial

from msgspec import Struct

from samedeal_protocol.errors import Refused
from samedeal_protocol.events import BotOfferEvent, MatchedEvent
from samedeal_protocol.games import find_game
from samedeal_protocol.replies import Player, Queued
from samedeal_protocol.requests import Strength
from samedeal_server.base.clock import sleep
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.notices import NoticeReader
from samedeal_server.hosting.router import Router
from samedeal_server.room.journal import Member, Options, RoomState
from samedeal_server.scoring.days import DAY_MS
from samedeal_server.scoring.pairing import Ticket, pairs
from samedeal_server.scoring.ratings import Skill
from samedeal_server.storage.tickets import claim_tickets

LIMIT_S = 900
COUNTDOWN_S = 5
BOT_OFFER_MS = 20_000
RATED_MEETINGS_A_DAY = 3

_PAIR_EVERY_MS = 1000


class _Wait(Struct):
    ticket: Ticket
    peers: list[Peer]  # The player's connections that asked. The wait lasts while one does.
    epoch: int  # A node that joins its cluster anew has lost its tickets.
    offered_bot: bool = False

    def tell(self, event: BotOfferEvent | MatchedEvent) -> None:
        for peer in self.peers:
            peer.tell(event)


class Matchmaker:
    def __init__(self, router: Router, notices: NoticeReader) -> None:
        self._router = router
        self._rooms = router.rooms
        self._store = router.rooms.store
        self._notices = notices
        self._waits: dict[str, _Wait] = {}  # Of players connected here.
        self._left: set[str] = set()  # Their tickets have yet to be withdrawn.
        notices.on_match = self._matched

    async def queue(self, player: Player, typed: str, peer: Peer) -> Queued:
        game = find_game(typed).name
        skill, _ = (await self._store.races.skills(player.id)).get(game, (Skill(), 0))
        for state in await self._router.states_of(player.id):
            if state.options.quick and not state.races:
                self._router.introduce(peer, player, state.code)
                return Queued(skill.rating, state.code)
        ticket = Ticket(player, game, skill.rating, self._now_ms())
        self._left.discard(player.id)
        earlier = self._waits[player.id].peers if player.id in self._waits else []
        peers = [*(other for other in earlier if other is not peer), peer]
        self._waits[player.id] = _Wait(ticket, peers, self._store.db.epoch)
        try:
            await self._store.tickets.add(ticket)
        except BaseException:
            self._forget(player.id)
            raise
        if not peer.open:  # Its ticket may have been withdrawn before it was stored.
            self._sift(player.id)
            if player.id not in self._waits:
                self._forget(player.id)
        self._rooms.tasks.start(self, "Pairing", self._pair)
        self._rooms.tasks.start(self, "Waiting for rivals", self._keep_pairing)
        return Queued(skill.rating)

    async def unqueue(self, player: Player) -> None:
        self._waits.pop(player.id, None)
        await self._store.tickets.withdraw([player.id])

    def hang_up(self, peer: Peer) -> None:
        if peer.player:
            self._sift(peer.player.id, gone=peer)

    def _sift(self, player: str, gone: Peer | None = None) -> None:
        """Drop connections that have closed or been signed out."""
        if wait := self._waits.get(player):
            wait.peers = [p for p in wait.peers if p is not gone and p.open and p.player]
            if not wait.peers:
                self._forget(player)

    def _forget(self, player: str) -> None:
        self._waits.pop(player, None)
        self._left.add(player)
        self._rooms.tasks.start(self, "Pairing", self._pair)

    async def _keep_pairing(self) -> None:
        while self._waits:
            await sleep(self._rooms.clock, _PAIR_EVERY_MS)
            self._rooms.tasks.start(self, "Pairing", self._pair)

    async def _pair(self) -> None:
        for player, wait in list(self._waits.items()):
            self._sift(player)
            if player in self._waits and wait.epoch != (epoch := self._store.db.epoch):
                await self._notices.read()  # It may have been matched first.
                if self._waits.get(player) is wait:
                    await self._store.tickets.add(wait.ticket)
                    wait.epoch = epoch
        if left := list(self._left):
            await self._store.tickets.withdraw(left)
            self._left.difference_update(left)
        for pair in pairs(await self._store.tickets.all(), self._now_ms()):
            ids = [ticket.player.id for ticket in pair]
            # A room is opened on a node where one of its players is.
            if any(id in self._waits for id in ids) and self._left.isdisjoint(ids):
                await self._open(pair)
        for wait in self._waits.values():
            if not wait.offered_bot and self._now_ms() - wait.ticket.since_ms >= BOT_OFFER_MS:
                wait.offered_bot = True
                wait.tell(BotOfferEvent(wait.ticket.game, _strength_for(wait.ticket.rating)))

    async def _open(self, pair: tuple[Ticket, Ticket]) -> None:
        (one, other), now_ms = (ticket.player for ticket in pair), self._now_ms()
        met = await self._store.races.rated_meetings(one.id, other.id, now_ms - DAY_MS)
        rated = not one.bot and met < RATED_MEETINGS_A_DAY
        options = Options(
            pair[0].game, 2, "winnable", LIMIT_S, COUNTDOWN_S, quick=True, rated=rated
        )
        try:
            code = self._rooms.free_code()
        except Refused:
            return  # They wait on, until the server has space.
        members = {player.id: Member(player, ready=True) for player in (one, other)}
        state = RoomState(code, options, members, started=True)
        if await self._rooms.found(
            state, partial(claim_tickets, pair=pair, room=code, now_ms=now_ms)
        ):
            await self._notices.read()

    def _matched(self, player: str, room: str) -> None:
        wait = self._waits.pop(player, None)
        if self._rooms.get(room) is None:  # It is on another node, which has not heard of them.
            for peer in self._rooms.fanout.peers_of(player):
                assert peer.player
                self._router.introduce(peer, peer.player, room)
        if wait:
            self._rooms.committer.submit(None, (), lambda _: wait.tell(MatchedEvent(room)))

    def _now_ms(self) -> int:
        return self._rooms.clock.now().wall_ms


def _strength_for(rating: int) -> Strength:
    return "easy" if rating < 1350 else "medium" if rating < 1700 else "hard"
