"""QR codes, so that people in one room can open a link on their phones."""

import asyncio

from samedeal_protocol.messages.server import QrCode


async def qr_code(text: str) -> QrCode:
    return await asyncio.to_thread(_draw, text)


def _draw(text: str) -> QrCode:
    import segno  # Many servers never need it.

    return QrCode(["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix])
