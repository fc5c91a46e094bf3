"""A tournament a line at a time: its news and commands, and each of its rooms in turn."""

from contextlib import aclosing

from samedeal_client import Client, Refused, Room, Tournament
from samedeal_client.terminal.lines.console import Console, command_in, first_of, quits
from samedeal_client.terminal.lines.line_mode import LineMode
from samedeal_client.terminal.text import chat_commands
from samedeal_client.terminal.text.alerts import Alerts
from samedeal_client.terminal.text.conversation import Conversation
from samedeal_client.terminal.text.tournaments import tournament_tables, tournament_wording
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
        self, client: Client, tournament: Tournament, console: Console, *, auto_home: bool
    ) -> None:
        self._client = client
        self._tournament = tournament
        self._console = console
        self._auto_home = auto_home
        self._commentary = TournamentCommentary(client, tournament, console.charset)
        self._alerts = Alerts(client, None, tournament.code)
        self._talk = Conversation(client, tournament)
        self._alerted: object = None

    async def run(self, *, reading: bool) -> None:
        """Until the input ends or the player quits. Unless `reading`, until it has finished."""
        self._console.say(self._commentary.opening())
        self._tell_news()
        stop_telling = self._client.on_change(self._tell_news)
        try:
            if reading:
                await self._read_commands()
            else:
                tournament = self._tournament
                await self._client.until(
                    lambda: tournament.view.phase == "finished" or self._console.unread
                )
        finally:
            stop_telling()

    async def _read_commands(self) -> None:
        you = self._tournament.view.you
        play = "Type play to begin. " if you and you.playable else ""
        if self._console.typing:
            self._console.say([f"{play}Type help for the commands."])
        while not self._console.unread:
            if room := self._tournament.room:
                await self._visit(room)
                continue
            await first_of(
                self._console.typed.peek(), self._client.until(lambda: self._tournament.room)
            )
            if self._tournament.room:
                continue
            line = await self._console.typed.peek()
            if line is None:
                return
            command, rest = command_in(line)
            if quits(line):
                return
            if self._console.ignores(line):
                self._console.typed.skip()
                continue
            if not (self._console.typing or command in _COMMANDS):
                # A script's move stays unread until there is a race for it.
                if not await self._await_race():
                    self._console.complain(
                        f"Nothing is left for you to play, so {quoted(line)} is unused"
                    )
                    return
                continue
            self._console.typed.skip()
            try:
                await self._obey(command, rest)
            except Refused as refusal:
                self._console.complain(refusal)

    async def _obey(self, command: str, rest: str) -> None:
        tournament = self._tournament
        match command:
            case "help" | "?":
                self._console.say(_HELP.splitlines() + chat_commands.help_lines())
            case word if word in chat_commands.COMMANDS:
                self._console.say(await chat_commands.obey(self._talk, word, rest))
            case "" | "table" | "standings":
                self._console.say(
                    tournament_tables.report(tournament, tournament.view, self._console.charset)
                )
            case "log":
                view = await tournament.page(limit=1)
                self._console.say(
                    tournament_tables.log(view, len(view.log)) or ["The log is empty."]
                )
            case "play" if rest and not (rest.isascii() and rest.isdigit()):
                raise Refused("bad_request", f"{quoted(rest)} is not the number of a deal")
            case "play":
                # A script waits for a round that is to come. The server tells a person why not.
                if self._console.typing or rest or not await self._await_race():
                    await tournament.next_deal(int(rest) if rest else None)
            case "watch":
                await self._watch(rest)
            case "enter":
                await tournament.enter()
            case "withdraw":
                question = tournament_wording.withdrawal_question(tournament.view)
                if question is None or await self._console.agrees(question):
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
            self._console,
            auto_home=self._auto_home,
            links=True,
            talk=self._talk,
        )
        self._talk.room = room
        try:
            await first_of(
                lines.run(), self._client.until(lambda: tournament.room not in (None, room))
            )
        finally:
            self._talk.room = None
        if room.gone and room.me and not (room.race and room.race.over):
            self._console.say([f"{room.gone}."])
        elif not room.gone and (room is tournament.room or room.me is None):
            await room.leave()
        await self._client.tournament(tournament.code)  # So that the table has this result.
        self._tell_news()

    def _tell_news(self) -> None:
        # In a room, and just before one is shown, only what the officials do is worth telling.
        if self._talk.room or self._tournament.room:
            self._console.say(self._commentary.announcements())
            return
        self._console.say(self._commentary.news())
        self._console.say(self._talk.news())
        if (alert := self._alerts.current()) and alert.topic != self._alerted:
            self._alerted = alert.topic
            self._console.say([f"{alert.text}."])
