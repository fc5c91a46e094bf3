"""Begins practice games, of which a player keeps only one, and goes between them and a review."""

from collections.abc import Awaitable, Callable
from typing import Unpack

from samedeal_client import Client, Room, RoomOptions
from samedeal_client.terminal.play.full_screen import run_screen
from samedeal_client.terminal.screen.review_controls import ReviewControls
from samedeal_client.terminal.text.charset import Charset


def open_practice(client: Client, game: str | None) -> Room | None:
    """The player's unfinished practice game, if it is of this game or none is named."""
    for room in client.rooms:
        unfinished = room.state.phase != "finished" and game in (None, room.state.game)
        if room.state.practice and room.me and unfinished:
            return room
    return None


async def new_practice(client: Client, game: str, **options: Unpack[RoomOptions]) -> Room:
    """Earlier ones are given up only once the server has accepted this one."""
    options["practice"] = True
    new = await client.create(game, **options)
    for room in client.rooms:
        if room.state.practice and room.me and room is not new:
            await room.leave()
    return new


async def show_review(review: ReviewControls, charset: Charset) -> None:
    # Textual takes a while to import, and the other commands do not need it.
    from samedeal_client.terminal.screen.review_app import ReviewApp

    await run_screen(ReviewApp(review, charset))


async def try_again(
    client: Client,
    review: ReviewControls,
    charset: Charset,
    play: Callable[[Room], Awaitable[object]],
) -> None:
    """Practise from the move that the player chose, and return to the review after each try."""
    record, player = review.record, review.seat.player
    while move := review.retry_from:
        start = RoomOptions(from_race=record.race, player=player, from_move=move)
        await play(await new_practice(client, record.game, **start))
        await show_review(review, charset)
