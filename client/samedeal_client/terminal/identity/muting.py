"""Keeps the players whom the user has muted in that user's profile."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from samedeal_client import Client, SamedealError
from samedeal_client.terminal.identity.profile import Profile


@contextmanager
def remembering_mutes(client: Client, name: str) -> Iterator[None]:
    """Only the changes are saved, so two terminals lose nothing of each other's."""
    profile = Profile(client.address)
    known = profile.find(name)
    saved = set(known.muted if known else ())
    client.muted |= saved

    def save() -> None:
        nonlocal saved
        if client.muted != saved:
            before, saved = saved, set(client.muted)
            with suppress(SamedealError):  # It still holds until the user goes.
                profile.mute(name, added=saved - before, removed=before - saved)

    stop = client.on_change(save)
    try:
        yield
    finally:
        stop()
        save()
