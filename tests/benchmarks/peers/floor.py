"""What the kernel and uvloop cost before a server does anything: `python floor.py PORT`.

After the WebSocket handshake it reads no frame. It only counts the bytes of each, and answers it
with a fixed one that is as long as the reply to a move.
"""

import asyncio
import sys
from base64 import b64encode
from hashlib import sha1

import uvloop

_KEY_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # From RFC 6455.
_REPLY_BYTES = 60
_REPLY = bytes([0x82, _REPLY_BYTES]) + bytes(_REPLY_BYTES)
_HEADER_BYTES = 6


class Floor(asyncio.Protocol):
    """The load generator writes each request and each short frame whole, over loopback."""

    __slots__ = ("_upgraded", "_write")

    def connection_made(self, transport):
        self._write, self._upgraded = transport.write, False

    def data_received(self, data):
        if not self._upgraded:
            self._upgrade(data)
            return
        at = 0
        while at < len(data):
            at += _HEADER_BYTES + (data[at + 1] & 0x7F)
            self._write(_REPLY)

    def _upgrade(self, request):
        key = request.partition(b"Sec-WebSocket-Key: ")[2].partition(b"\r\n")[0]
        self._write(
            b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Accept: %s\r\n\r\n" % b64encode(sha1(key + _KEY_SUFFIX).digest())
        )
        self._upgraded = True


async def serve(port):
    loop = asyncio.get_running_loop()
    async with await loop.create_server(Floor, "127.0.0.1", port, backlog=4096):
        await loop.create_future()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1])))
