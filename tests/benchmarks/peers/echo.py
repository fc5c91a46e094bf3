"""The floor: a bare websockets echo on uvloop. `python echo.py PORT`"""

import sys
from contextlib import suppress

import uvloop
from websockets import ConnectionClosed
from websockets.asyncio.server import serve


async def echo(socket):
    with suppress(ConnectionClosed):
        async for message in socket:
            await socket.send(message)


async def main():
    async with serve(echo, "127.0.0.1", int(sys.argv[1]), compression=None, backlog=4096) as server:
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main())
