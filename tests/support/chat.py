"""What bare connections hear of chat."""

from tests.support.parties import only


def words(events):
    return [event.get("text") or event["emote"] for event in only(events, "said")]


async def hears(wire):
    """The lines that have come since the last time."""
    return words(await wire.drain())


async def watcher(server, name, room):
    wire = await server.wire(name)
    await wire.ok("watch", room=room)
    return wire
