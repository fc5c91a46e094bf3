"""The players on this server who are waiting for a quick match."""

from collections.abc import Iterator

from msgspec import Struct

from samedeal_protocol.messages.quick_match import MatchedEvent, SearchEndedEvent
from samedeal_protocol.messages.unions import Event
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.router import Router
from samedeal_server.scoring.pairing import Ticket
from samedeal_server.storage.notices import Notice, SearchEnd

_ENDINGS: dict[SearchEnd, str] = {
    "racing": "You have begun another race, so the search for a rival has ended",
    "replaced": "You are searching for another game elsewhere, so this search has ended",
    "cancelled": "You cancelled this search elsewhere",
}


class Search(Struct):
    ticket: Ticket
    peers: list[Peer]  # The player's connections that asked. The search lasts while one does.
    after_notice: int  # Notices up to this one are about the player's earlier searches.
    offered_bot: bool = False

    def tell(self, event: Event) -> None:
        for peer in self.peers:
            peer.tell(event)

    def tell_of_end(self, why: SearchEnd) -> None:
        self.tell(SearchEndedEvent(self.ticket.game, why, _ENDINGS[why]))


class Searches:
    def __init__(self, router: Router, committer: Committer) -> None:
        self._router = router
        self._committer = committer
        self._of_player: dict[str, Search] = {}

    def __iter__(self) -> Iterator[Search]:
        """Searches may begin and end during the iteration."""
        return iter(list(self._of_player.values()))

    def __len__(self) -> int:
        return len(self._of_player)

    def of(self, player: str) -> Search | None:
        return self._of_player.get(player)

    def begin(self, ticket: Ticket, peer: Peer, after_notice: int) -> None:
        """The connection joins the player's search for the same game, or replaces another."""
        search = Search(ticket, [peer], after_notice)
        if earlier := self.of(ticket.player.id):
            earlier.peers = [other for other in earlier.peers if other is not peer]
            if earlier.ticket.game == ticket.game:
                search.peers += earlier.peers
            else:
                earlier.tell_of_end("replaced")
        self._of_player[ticket.player.id] = search

    def end(self, player: str) -> None:
        self._of_player.pop(player, None)

    def take(self, notice: Notice) -> None:
        """The player's search has ended, with a match or without. Tell its connections."""
        search = self.of(notice.player)
        if room := notice.room:
            self.end(notice.player)
            if not self._router.runs_here(room):  # Its node has not heard of these connections.
                self._router.introduce_all(notice.player, room)
            if search:
                self._committer.submit(None, (), lambda _: search.tell(MatchedEvent(room)))
        elif search and notice.search_ended and notice.id > search.after_notice:
            self.end(notice.player)
            search.tell_of_end(notice.search_ended)
