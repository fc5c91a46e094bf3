"""Replies with a record that has been encoded already, perhaps for many askers at once."""

import msgspec
from msgspec import Raw, Struct

from samedeal_protocol.codec import JSON, Frame
from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.racing import GetRecord
from samedeal_server.api.queries import Queries
from samedeal_server.delivery.peers import Caller, Peer
from samedeal_server.hosting.committer import Committer


class _Encoded(Struct):
    record: Raw


class _RecordCaller(Struct):
    """A caller whose reply is put around the record's bytes, without reading them."""

    peer: Peer
    id: int | None

    def reply(self, body: Struct | Refused) -> None:
        assert isinstance(body, _Encoded)
        peer, fields = self.peer, {"record": body.record, "type": "ok", "id": self.id}
        frame: Frame
        if peer.codec is JSON:
            frame = msgspec.json.encode(fields).decode()
        else:
            frame = msgspec.msgpack.encode(fields)
        peer.unanswered -= 1
        peer.write(peer.wire.pack(frame))


class RecordReplies:
    def __init__(self, queries: Queries, committer: Committer) -> None:
        self._queries = queries
        self._committer = committer

    async def answer(self, query: GetRecord, caller: Caller) -> None:
        """Raises Refused or StoreError, and otherwise replies."""
        peer = caller.peer
        record = await self._queries.record(
            query, "json" if peer.codec is JSON else "msgpack", peer.address
        )
        self._committer.reply(_RecordCaller(peer, caller.id), _Encoded(record), certain=True)
