"""Sends a tournament's news to this server's connections: its followers, entrants and officials."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.tournaments import RoundMissedEvent, RoundSoonEvent, TournamentEvent
from samedeal_protocol.messages.unions import Event
from samedeal_server.base.clock import Clock, sleep
from samedeal_server.base.signals import SendSignal
from samedeal_server.base.tasks import Tasks
from samedeal_server.delivery.fanout import Fanout
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.storage.engines.database import chunks
from samedeal_server.tournament_rules import access, rounds, view
from samedeal_server.tournament_rules.tournament import Tournament
from samedeal_server.tournaments.list_changes import ListChanges
from samedeal_server.tournaments.views import Views

WARNING_MS = 60_000  # How long before a round its entrants are told of it.
_AT_MOST_EVERY_MS = 1000
_SERVED_AT_ONCE = 100
_PAUSE_MS = 5
# An event holds only the top of the table and the end of the log. For a crowd it is shorter still.
_MOST_ROWS, _MOST_CELLS, _ROWS_FOR_A_CROWD = 50, 300, 10
_LOG_ENTRIES = 20


@dataclass
class _Feed:
    lists: ListChanges
    version: int = 0  # The last that everybody was sent.
    # The latest reminder's kind and deal, and the connections that have had it.
    reminder: tuple[type, int] | None = None
    reminded: set[Peer] = field(default_factory=set)


class Feeds:
    def __init__(
        self,
        views: Views,
        fanout: Fanout,
        committer: Committer,
        send_signal: SendSignal,
        tasks: Tasks,
        clock: Clock,
        most_followed: int | None,
    ) -> None:
        self._views = views
        self._fanout = fanout
        self._committer = committer
        self._send_signal = send_signal
        self._tasks = tasks
        self._clock = clock
        self._most_followed = most_followed
        self._feeds: dict[str, _Feed] = {}
        self._followers: dict[str, set[Peer]] = {}
        self._followed: dict[Peer, set[str]] = {}

    def follow(self, peer: Peer, code: str) -> None:
        """Raises Refused."""
        followed, most = self._followed.get(peer, set()), self._most_followed
        if code not in followed and most is not None and len(followed) >= most:
            why = f"A connection can follow {most} tournaments: unfollow one first"
            raise Refused("rate_limited", why, 1000)
        if peer.open:
            self._followed.setdefault(peer, followed).add(code)
            self._followers.setdefault(code, set()).add(peer)

    def follows(self, peer: Peer, code: str) -> bool:
        return code in self._followed.get(peer, ())

    def unfollow(self, peer: Peer, code: str) -> None:
        if code in self._followed.get(peer, ()):
            self._followed[peer].remove(code)
            self._followers[code].remove(peer)
            if not self._followers[code]:
                del self._followers[code]

    def hang_up(self, peer: Peer) -> None:
        for code in tuple(self._followed.get(peer, ())):
            self.unfollow(peer, code)
        self._followed.pop(peer, None)

    def wake(self, code: str) -> None:
        """The tournament has changed, or a round of it is near."""
        self._tasks.start(self, code, partial(self._push, code))

    def account_changed(self, player: str) -> None:
        """A finished tournament gets no new version for that, so only its followers are told."""
        self._tasks.start(self, f"Showing {player}", partial(self._show_again, player))

    def remind_newcomers(self, code: str) -> None:
        """Somebody has connected, and may have missed a reminder."""
        if (feed := self._feeds.get(code)) and feed.reminder:
            self.wake(code)

    def forget(self, code: str) -> None:
        self._feeds.pop(code, None)

    async def _push(self, code: str) -> None:
        feed = self._feeds.setdefault(code, _Feed(ListChanges(self._send_signal)))
        async with self._views.reading(code) as cached:
            assert cached.stored
            self._remind(feed, cached.tournament)
            version = cached.stored.head.version
            peers = [] if version == feed.version else self.audience(cached.tournament)
            if version != feed.version:
                feed.lists.take(cached.tournament, self._connected_in(cached.tournament))
        await self._send_in_turns(code, peers)
        feed.version = version
        if peers:
            await sleep(self._clock, _AT_MOST_EVERY_MS)

    async def _show_again(self, player: str) -> None:
        store = self._views.store
        for code in list(self._followers):
            if await store.includes(code, player) and (await store.state(code)).phase == "finished":
                await self._send_in_turns(code, list(self._followers.get(code, ())))

    async def _send_in_turns(self, code: str, peers: Sequence[Peer]) -> None:
        for some in chunks(peers, _SERVED_AT_ONCE):
            await self._send_views(code, some, crowd=len(peers) > _SERVED_AT_ONCE)
            await self._committer.settled()  # Or they would pile up behind a long commit.
            await self._clock.pause(_PAUSE_MS)

    def audience(self, tournament: Tournament) -> list[Peer]:
        state = tournament.state
        people = (
            p.id
            for p in tournament.people.values()
            if p.entry or tournament.is_official(p.id) or p.id in state.casters
        )
        officers = (
            (id for id, officer in tournament.club.members.items() if officer)
            if tournament.club
            else ()
        )
        peers = [peer for player in (*people, *officers) for peer in self._fanout.peers_of(player)]
        return list(dict.fromkeys([*peers, *self._followers.get(state.code, ())]))

    def _connected_in(self, tournament: Tournament) -> Iterable[str]:
        return filter(self._fanout.peers_of, tournament.people)

    async def _send_views(self, code: str, peers: Sequence[Peer], *, crowd: bool) -> None:
        async with self._views.reading(code) as cached:
            tournament, table = cached.tournament, await cached.table()
            rows = min(_MOST_ROWS, _MOST_CELLS // tournament.state.rules.deals)
            top = await self._views.onlookers(cached, 0, _ROWS_FOR_A_CROWD if crowd else rows)
            top = replace(top, log=top.log[-_LOG_ENTRIES:])
            await self._views.look_up(tournament, top, [p.player.id for p in peers if p.player])
            views = [
                view.for_player(top, tournament, table, peer.player) if peer.player else top
                for peer in peers
            ]
            self._send(zip(peers, (TournamentEvent(code, each) for each in views), strict=True))

    def _remind(self, feed: _Feed, tournament: Tournament) -> None:
        """Tell each connection once that a round is near, or has begun without its player."""
        state, players = tournament.state, tournament.active()
        latest, at_ms = len(state.rounds), rounds.next_at_ms(state)
        event: RoundSoonEvent | RoundMissedEvent
        if at_ms is not None and (left_ms := at_ms - self._clock.now().wall_ms) <= WARNING_MS:
            event = RoundSoonEvent(state.code, state.name, latest + 1, max(0, left_ms))
        elif state.round_in_play and access.takes_attempts(state, latest):
            event = RoundMissedEvent(state.code, state.name, latest)
            players = [player for player in players if player not in tournament.attempts[latest]]
        else:
            return
        if feed.reminder != (reminder := (type(event), event.deal)):
            feed.reminder, feed.reminded = reminder, set()
        peers = {peer for player in players for peer in self._fanout.peers_of(player)}
        self._send((peer, event) for peer in peers - feed.reminded)
        feed.reminded = peers

    def _send(self, events: Iterable[tuple[Peer, Event]]) -> None:
        """They queue behind the replies, so that an older view never follows a newer one."""

        def tell(_: object, events: list[tuple[Peer, Event]]) -> None:
            for peer, event in events:
                if peer.open:
                    peer.tell(event)

        self._committer.submit(None, (), tell, list(events))
