"""HTTP and WebSocket by the byte, for what no client library would send."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


def http_request(path, *headers, client=None):
    forwarded = [f"X-Forwarded-For: {client}"] if client else []
    lines = [f"GET {path} HTTP/1.1", "Host: cards.test", *forwarded, *headers, "", ""]
    return "\r\n".join(lines).encode()


def upgrade(client=None, *headers, path="/ws"):
    return http_request(
        path,
        *("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"),
        "Sec-WebSocket-Key: c2FtZWRlYWwncyB0ZXN0cw==",
        *headers,
        client=client,
    )


def frame(payload, opcode=TEXT, *, last=True):
    """Masked with zeros, which leaves the payload as it is."""
    data = payload.encode() if isinstance(payload, str) else payload
    size = bytes([128 + len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
    return bytes([128 * last + opcode]) + size + bytes(4) + data


class RawSocket:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def status(self):
        """Of the response, whose headers this reads past."""
        self.head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        return int(self.head.split()[1])

    async def frame(self):
        opcode, size = await self.reader.readexactly(2)
        if size >= 126:
            size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
        return opcode & 15, await self.reader.readexactly(size)

    async def close_code(self):
        while True:
            opcode, payload = await self.frame()
            if opcode == CLOSE:
                return int.from_bytes(payload[:2])


@asynccontextmanager
async def dial(server, data=b"", *, narrow=False):
    """What a `narrow` one does not read soon backs up into the server, not into the kernel."""
    with socket.socket() as raw:
        if narrow:
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        raw.connect(("127.0.0.1", server.port))
        reader, writer = await asyncio.open_connection(sock=raw.dup())
    try:
        writer.write(data)
        yield RawSocket(reader, writer)
    finally:
        writer.transport.abort()
        with suppress(OSError):
            await writer.wait_closed()


async def status_of(server, request):
    async with dial(server, request) as raw:
        return await raw.status()
