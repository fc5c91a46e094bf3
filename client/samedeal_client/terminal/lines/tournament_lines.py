"""A tournament a line at a time: its news and commands, and each of its rooms in turn."""

import asyncio
import sys
from collections.abc import Awaitable, Iterable
from contextlib import aclosing

from samedeal_client import Client, Refused, Room, Tournament
from samedeal_client.terminal.lines import stdin
from samedeal_client.terminal.lines.line_mode import LineMode
from samedeal_client.terminal.moves.layouts import latin
from samedeal_client.terminal.text import chat_commands
from samedeal_client.terminal.text.alerts import Alerts
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.conversation import Conversation
from samedeal_client.terminal.text.tournaments import tournament_tables
from samedeal_client.terminal.text.tournaments.tournament_commentary import TournamentCommentary
from samedeal_protocol.errors import quoted

_HELP = """\
play         play the next deal that is open to you; play 2 chooses one
table        show the table, as does an empty line
watch        watch the round in play; watch NAME watches that player
log          show what the officials have done
enter        take part; withdraw sits out until you enter again
start, end   as an official: start the next round now, or end this one
quit         go. You stay entered
You are taken into each round, and come back here when it is over."""
_COMMANDS = (
    "",
    "help",
    "?",
    "table",
    "standings",
    "log",
    "play",
    "watch",
    "enter",
    "withdraw",
    "start",
    "end",
    *chat_commands.COMMANDS,
)


class TournamentLines:
    def __init__(
        self, client: Client, tournament: Tournament, charset: Charset, *, auto_home: bool
    ) -> None:
        self.refusals = 0
        self._client = client
        self._tournament = tournament
        self._charset = charset
        self._auto_home = auto_home
        self._typing = sys.stdin is not None and sys.stdin.isatty()
        self._typed = stdin.SharedLines()
        self._commentary = TournamentCommentary(client, tournament, charset)
        self._alerts = Alerts(client, None, tournament.code)
        self._talk = Conversation(client, tournament)
        self._alerted: object = None
        self._unread = False  # Whatever read our output has gone.

    async def run(self, *, reading: bool) -> None:
        """Until the input ends or the player quits. Unless `reading`, until it has finished."""
        self._say(self._commentary.opening())
        self._tell_news()
        stop_telling = self._client.on_change(self._tell_news)
        try:
            if reading:
                await self._converse()
            else:
                tournament = self._tournament
                await self._client.until(
                    lambda: tournament.view.phase == "finished" or self._unread
                )
        finally:
            stop_telling()

    async def _converse(self) -> None:
        you = self._tournament.view.you
        play = "Type play to begin. " if you and you.playable else ""
        self._say([f"{play}Type help for the commands."] if self._typing else [])
        while not self._unread:
            if room := self._tournament.room:
                await self._visit(room)
                continue
            await _first_of(self._typed.peek(), self._client.until(lambda: self._tournament.room))
            if self._tournament.room:
                continue
            line = await self._typed.peek()
            if line is None:
                return
            word, _, rest = line.strip().partition(" ")
            command = latin(word.lower()).removeprefix("/")
            if command in ("q", "quit", "exit", "leave"):
                return
            if not (self._typing or command in _COMMANDS or word.startswith("#")):
                # A script's move stays unread until there is a race for it.
                if not await self._await_race():
                    self._complain(f"Nothing is left for you to play, so {quoted(line)} is unused")
                    return
                continue
            self._typed.skip()
            try:
                await self._obey(command, rest.strip())
            except Refused as refusal:
                self._complain(str(refusal))

    async def _obey(self, command: str, rest: str) -> None:
        tournament = self._tournament
        match command:
            case "" if not self._typing:
                pass
            case word if word.startswith("#"):
                pass
            case "help" | "?":
                self._say(_HELP.splitlines() + chat_commands.help_lines())
            case word if word in chat_commands.COMMANDS:
                self._say(await chat_commands.obey(self._talk, word, rest))
            case "" | "table" | "standings":
                self._say(tournament_tables.report(tournament, tournament.view, self._charset))
            case "log":
                view = await tournament.page(limit=1)
                self._say(tournament_tables.log(view, len(view.log)) or ["The log is empty."])
            case "play" if rest and not (rest.isascii() and rest.isdigit()):
                raise Refused("bad_request", f"{quoted(rest)} is not the number of a deal")
            case "play":
                # A script waits for a round that is to come. The server tells a person why not.
                if self._typing or rest or not await self._await_race():
                    await tournament.next_deal(int(rest) if rest else None)
            case "watch":
                await self._watch(rest)
            case "enter":
                await tournament.enter()
            case "withdraw":
                await tournament.withdraw()
            case "start":
                await tournament.start_round()
            case "end":
                await tournament.end_round()
            case _:
                raise Refused("not_playing", "You are not in a race just now: type help")

    async def _await_race(self) -> bool:
        """Wait for the player's next seat, or take one. It is false if none can come."""
        races = self._tournament.races()
        async with aclosing(races):
            return await anext(races, None) is not None

    async def _watch(self, name: str) -> None:
        view = await self._tournament.page(around=name or None, limit=1)
        heats = [room for deal in view.deals for room in deal.rooms]
        code = (view.mine.room if view.mine else None) if name else next(iter(heats), None)
        if code is None:
            raise Refused("not_found", "No such game can be watched just now")
        seated = next((room for room in self._client.rooms if room.code == code), None)
        await self._visit(seated or await self._client.watch(code))

    async def _visit(self, room: Room) -> None:
        """Until the room's race is over, the player quits it, or a round seats them elsewhere."""
        tournament = self._tournament
        lines = LineMode(
            self._client,
            room,
            self._charset,
            auto_home=self._auto_home,
            links=True,
            typed=self._typed,
            talk=self._talk,
        )
        self._talk.room = room
        try:
            await _first_of(
                lines.run(), self._client.until(lambda: tournament.room not in (None, room))
            )
        finally:
            self._talk.room = None
            self.refusals += lines.refusals
        if room.gone and room.me and not (room.race and room.race.over):
            self._say([f"{room.gone}."])
        elif not room.gone and (room is tournament.room or room.me is None):
            await room.leave()
        await self._client.tournament(tournament.code)  # So that the table has this result.
        self._tell_news()

    def _tell_news(self) -> None:
        # In a room, and just before one is shown, only what the officials do is worth telling.
        if self._talk.room or self._tournament.room:
            self._say(self._commentary.announcements())
            return
        self._say(self._commentary.news())
        self._say(self._talk.news())
        if (alert := self._alerts.current()) and alert.topic != self._alerted:
            self._alerted = alert.topic
            self._say([f"{alert.text}."])

    def _complain(self, sentence: str) -> None:
        self.refusals += not self._typing
        print(self._charset.clean(f"{sentence}."), file=sys.stderr, flush=True)

    def _say(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                print(self._charset.clean(line), flush=True)
        except BrokenPipeError:
            self._unread = True


async def _first_of(*waits: Awaitable[object]) -> None:
    """Wait until one of these ends, raise what it raised, and cancel the others."""
    tasks = list(map(asyncio.ensure_future, waits))
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
