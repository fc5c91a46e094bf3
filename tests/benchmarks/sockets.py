"""The load generator's WebSocket. A library client would cost more CPU than the servers do."""

import asyncio
import json
import struct

TEXT, BINARY, _CLOSE, _PING, _PONG = 1, 2, 8, 9, 10
_MASK = bytes(4)  # Servers unmask all the same.


class Socket(asyncio.Protocol):
    """Subclasses define `receive(payload)`. No server here sends fragments."""

    def __init__(self):
        self._opened = asyncio.get_running_loop().create_future()
        self._buffer = b""
        self.lost = False

    async def open(self, port, path, subprotocol=None, source="127.0.0.1"):
        loop = asyncio.get_running_loop()
        await loop.create_connection(lambda: self, "127.0.0.1", port, local_addr=(source, 0))
        offer = f"Sec-WebSocket-Protocol: {subprotocol}\r\n" if subprotocol else ""
        self.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
            f"Sec-WebSocket-Version: 13\r\n{offer}\r\n".encode()
        )
        status = await self._opened
        assert b" 101 " in status, status
        return self

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, _):
        self.lost = True

    def send(self, payload, opcode=BINARY):
        size = len(payload)
        if size < 126:
            head = bytes((0x80 | opcode, 0x80 | size))
        else:
            head = struct.pack("!BBH", 0x80 | opcode, 0x80 | 126, size)
        self.transport.write(head + _MASK + payload)

    def data_received(self, data):
        data, at = self._buffer + data, 0
        if not self._opened.done():
            if (end := data.find(b"\r\n\r\n")) < 0:
                self._buffer = data
                return
            self._opened.set_result(data[:20])
            at = end + 4
        while len(data) - at >= 2:
            opcode, size, start = data[at] & 15, data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            at = start + size
            if opcode == _PING:
                self.send(data[start:at], _PONG)
            elif opcode != _CLOSE:
                self.receive(data[start:at])
        self._buffer = data[at:]


async def post(port, path, body):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    content = json.dumps(body)
    writer.write(
        f"POST {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
    )
    response = await reader.read()
    writer.close()
    return json.loads(response.partition(b"\r\n\r\n")[2])
