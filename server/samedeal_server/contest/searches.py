"""The players on this server who are waiting for a quick match."""

from collections.abc import Iterator

from msgspec import Struct

from samedeal_protocol.events import BotOfferEvent, MatchedEvent
from samedeal_server.delivery.peers import Peer
from samedeal_server.hosting.committer import Committer
from samedeal_server.hosting.router import Router
from samedeal_server.scoring.pairing import Ticket


class Search(Struct):
    ticket: Ticket
    peers: list[Peer]  # The player's connections that asked. The search lasts while one does.
    epoch: int  # The node's, when the ticket was stored. Under a new epoch, the ticket is lost.
    offered_bot: bool = False

    def tell(self, event: BotOfferEvent | MatchedEvent) -> None:
        for peer in self.peers:
            peer.tell(event)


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

    def begin(self, ticket: Ticket, peer: Peer, epoch: int) -> None:
        """It replaces the player's earlier search, and keeps that one's connections."""
        earlier = self.of(ticket.player.id)
        others = [other for other in earlier.peers if other is not peer] if earlier else []
        self._of_player[ticket.player.id] = Search(ticket, [*others, peer], epoch)

    def end(self, player: str) -> None:
        self._of_player.pop(player, None)

    def matched(self, player: str, room: str) -> None:
        """End the search, and tell its connections which room the player now sits in."""
        search = self._of_player.pop(player, None)
        if not self._router.runs_here(room):  # Its node has not heard of these connections.
            self._router.introduce_all(player, room)
        if search:
            self._committer.submit(None, (), lambda _: search.tell(MatchedEvent(room)))
