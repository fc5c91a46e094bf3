"""Begins practice games without losing a half-played one, and goes between them and a review."""

import sys
from collections.abc import Awaitable, Callable
from typing import Unpack

from samedeal_client import Client, Refused, Room, RoomOptions, SamedealError
from samedeal_client.terminal.lines import stdin
from samedeal_client.terminal.play.full_screen import run_screen
from samedeal_client.terminal.screen.review_controls import ReviewControls
from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.charset import Charset


def open_practice(client: Client, game: str | None) -> list[Room]:
    """The player's unfinished practice games: of this game or, if none is named, of any."""
    return [
        room
        for room in _practice_rooms(client)
        if room.state.phase != "finished" and game in (None, room.state.game)
    ]


async def new_practice(
    client: Client,
    game: str,
    *,
    give_up: bool = False,
    links: bool = True,
    **options: Unpack[RoomOptions],
) -> Room:
    """A half-played game is kept, unless it is of the same game and the player gives it up.

    Nothing is given up until the server has accepted the new one. A private server has no
    `links`, because its address changes.
    """
    spent = [room for room in _practice_rooms(client) if not _moves_at_stake(room)]
    for room in filter(_moves_at_stake, open_practice(client, game)):
        if give_up or await _agrees_to_give_up(room):
            spent.append(room)
        else:
            join = f"samedeal join {wording.reference(room.link)}"
            back = join if links else f"after this one, samedeal practice {game}"
            print(f"Your earlier game is kept for a week: {back}", file=sys.stderr)
    options["practice"] = True
    try:
        new = await client.create(game, **options)
    except Refused as refusal:
        if refusal.code != "rate_limited" or not (kept := open_practice(client, None)):
            raise
        if not links:
            games = dict.fromkeys(room.state.game for room in kept)
            ways = "".join(f"\n  samedeal practice {each}" for each in games)
            raise SamedealError(f"{refusal}. Finish or stop a practice game first:{ways}") from None
        ways = "".join(f"\n  samedeal leave {wording.reference(room.link)}" for room in kept)
        raise SamedealError(f"{refusal}. To give a practice game up:{ways}") from None
    for room in spent:
        await room.leave()
    return new


def _practice_rooms(client: Client) -> list[Room]:
    return [room for room in client.rooms if room.state.practice and room.me]


def _moves_at_stake(room: Room) -> int:
    race = room.race
    return race.standing.move_count if race and race.standing and not race.over else 0


async def _agrees_to_give_up(room: Room) -> bool:
    """Only a person at a terminal is asked."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    title, moves = wording.title_of(room.state.game), wording.moves(_moves_at_stake(room))
    print(
        f"Give up your {title} game of {moves}? If not, it is kept too. [y/N]: ", end="", flush=True
    )
    # A blocking read would stall the connection, and take no notice of Ctrl+C.
    return (await anext(stdin.lines(), "")).strip().lower() in ("y", "yes")


async def show_review(review: ReviewControls, charset: Charset) -> None:
    # Textual takes a while to import, and the other commands do not need it.
    from samedeal_client.terminal.screen.review_app import ReviewApp

    await run_screen(ReviewApp(review, charset))


async def try_again(
    client: Client,
    review: ReviewControls,
    charset: Charset,
    play: Callable[[Room], Awaitable[object]],
    *,
    links: bool = True,
) -> None:
    """Practise from the move that the player chose, and return to the review after each try."""
    record, player = review.record, review.seat.player
    while move := review.retry_from:
        start = RoomOptions(from_race=record.race, player=player, from_move=move)
        await play(await new_practice(client, record.game, links=links, **start))
        await show_review(review, charset)
