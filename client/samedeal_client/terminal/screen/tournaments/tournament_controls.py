"""What each key does at a tournament's table, and when the player goes into a room and back."""

import time
from collections.abc import Callable
from typing import Literal

from samedeal_client import Client, Refused, Room, Tournament
from samedeal_client.remaining_deals import more_to_come
from samedeal_client.terminal.screen.asking import Asking
from samedeal_client.terminal.screen.chat.chat_controls import KEY, ChatControls
from samedeal_client.terminal.screen.controls import Controls
from samedeal_client.terminal.text.alerts import Alerts
from samedeal_client.terminal.text.conversation import Conversation
from samedeal_client.terminal.text.tournaments.attempts import race_of
from samedeal_client.terminal.text.tournaments.tournament_tables import deals_shown, rows_shown
from samedeal_protocol import Record
from samedeal_protocol.messages.tournaments import Entrant, TournamentView

RESULT_SHOWN_S = 6
_OFFICIALS_KEYS = {"s": "start_round", "e": "end_round"}


class TournamentControls(Asking):
    def __init__(self, client: Client, tournament: Tournament, *, auto_home: bool) -> None:
        super().__init__(lambda: self.redraw())
        self.redraw: Callable[[], None] = lambda: None  # The app that shows these sets it.
        self.client = client
        self.tournament = tournament
        self.alerts = Alerts(client, None, tournament.code)
        self.chat = ChatControls(Conversation(client, tournament), self._redraw)
        self.inside: Controls | None = None  # Those of the room that is shown, if one is.
        self.overlay: Literal["help", "log", "qr"] | None = None
        self.confirming: str | None = None  # A key that must be pressed again.
        self.replay: Record | None = None  # One that the player has asked to see.
        self.quit = False
        self._auto_home = auto_home
        self._left: Room | None = None  # The latest room that the player chose to go from.
        self._back_at: float | None = None  # When a result gives way to the table.
        self._studying = False  # The player has pressed a key on that result, so it stays.
        self._player: str | None = None  # Whose row the cursor has been moved to.
        self._deal: int | None = None  # Which column it has been moved to.
        self._page: TournamentView | None = None  # Rows below those that come by themselves.
        self._cursors: list[str] = []  # The cursor of that page, after those of the pages above.
        self._paged_for: TournamentView | None = None

    @property
    def view(self) -> TournamentView:
        """The one whose rows are shown."""
        return self._page or self.tournament.view

    @property
    def row(self) -> Entrant | None:
        """The one under the cursor. It keeps to its player as the order changes."""
        rows, mine = rows_shown(self.view), self.view.mine
        wanted = self._player or (mine.player if mine else None)
        return next((row for row in rows if row.player == wanted), next(iter(rows), None))

    @property
    def deal(self) -> int:
        """The one under the cursor. Until that is moved, it is the one most likely to be wanted."""
        view = self.tournament.view
        return self._deal or min(self._playable, default=max(view.round, 1))

    @property
    def deal_to_play(self) -> int | None:
        return self.deal if self.deal in self._playable else min(self._playable, default=None)

    @property
    def can_replay(self) -> bool:
        row, deal = self.row, self.view.deals[self.deal - 1]
        return row is not None and row.results[deal.number - 1] is not None and not deal.sealed

    @property
    def room_to_watch(self) -> str | None:
        """That of the player under the cursor, or else any in which a round is being played."""
        heats = [room for deal in self.tournament.view.deals for room in deal.rooms]
        return (self.row.room if self.row else None) or next(iter(heats), None)

    def notice_changes(self) -> None:
        seat = self.tournament.room
        if seat and seat is not self._left and not (self.inside and self.inside.room is seat):
            self._go_into(seat)
        if self.inside:
            self.inside.notice_changes()
            if self._has_had_enough(self.inside):
                self._come_back()
        if self._cursors and self._paged_for is not self.tournament.view:
            self._paged_for = self.tournament.view
            self.act(self._turn_to(self._cursors))

    def press(self, key: str) -> None:
        if self.inside:
            self._studying = (
                self._back_at is not None and key in ("tab", "?", "v")
            ) or self._studying
            self.inside.press(key)
            return
        confirmed, self.confirming, self.problem = self.confirming == key, None, ""
        self.chat.problem, self.chat.notes = "", []
        if key == KEY:
            self.overlay = None
            self.chat.begin()
        elif self.overlay:
            self.overlay = None
        elif key in ("?", "f1", "l", "c"):
            self.overlay = "log" if key == "l" else "qr" if key == "c" else "help"
        elif key == "q":
            # A `q` that was meant for a result can come just after that has given way.
            view = self.tournament.view
            self.quit = confirmed or not (view.round_to_come and more_to_come(view))
            self.confirming = key
        elif key in ("up", "down", "tab", "shift+tab"):
            self._step(1 if key in ("down", "tab") else -1)
        elif key in ("left", "right"):
            step = -1 if key == "left" else 1
            self._deal = (self.deal - 1 + step) % len(deals_shown(self.view)) + 1
        elif key.startswith("row "):
            self._player = key.removeprefix("row ")
        elif key == "w":
            self.act(self._watch())
        elif key == "r" and self.row:
            self.act(self._fetch_replay(self.row))
        else:
            self._press_to_act(key, confirmed)

    @property
    def _playable(self) -> list[int]:
        you = self.tournament.view.you
        return you.playable if you else []

    def _press_to_act(self, key: str, confirmed: bool) -> None:
        tournament, view = self.tournament, self.tournament.view
        if key == "enter" and tournament.can("enter"):
            self.act(tournament.enter())
        elif key == "enter" and self.deal_to_play:
            if view.round_to_come and not confirmed:  # The next round would start without them.
                self.confirming = key
            else:
                self.act(tournament.next_deal(self.deal_to_play))
        elif key in _OFFICIALS_KEYS and tournament.can(_OFFICIALS_KEYS[key]):
            if confirmed:
                self.act(tournament.start_round() if key == "s" else tournament.end_round())
            else:
                self.confirming = key

    def _go_into(self, room: Room) -> None:
        if self.inside:
            self._come_back()
        self.inside = Controls(
            self.client, room, self._redraw, auto_home=self._auto_home, chat=self.chat
        )
        self.chat.talk.room = room
        self.inside.over_a_table = True
        self.overlay = self.confirming = self._back_at = self._deal = None
        self.problem, self._studying = "", False

    def _has_had_enough(self, inside: Controls) -> bool:
        race = inside.room.race
        if race and race.over:
            self._back_at = self._back_at or time.monotonic() + RESULT_SHOWN_S
        shown_enough = self._back_at and time.monotonic() >= self._back_at and not self._studying
        return bool(inside.quit or inside.room.gone or shown_enough)

    def _come_back(self) -> None:
        assert self.inside
        room, self._auto_home, self.inside = self.inside.room, self.inside.auto_home, None
        self._left, self.chat.talk.room = room, None
        # One who has ended keeps the seat, so as to be able to look in on the round again.
        if not room.gone and (room is self.tournament.room or room.me is None):
            self.act(room.leave())

    def _step(self, step: int) -> None:
        view, row = self.view, self.row
        rows = view.rows
        if row is None:
            return
        # The player's own row, when it is shown below the page, counts as one past its end.
        index = (rows.index(row) if row in rows else len(rows)) + step
        if index >= len(rows) and view.next:
            self.act(self._turn_to([*self._cursors, view.next], 0))
        elif index < 0 and self._cursors:
            self.act(self._turn_to(self._cursors[:-1], -1))
        elif 0 <= index < len(rows):
            self._player = rows[index].player

    async def _turn_to(self, cursors: list[str], index: int | None = None) -> None:
        """Show the page of the last of these cursors, and perhaps go to one of its rows."""
        page = await self.tournament.page(cursor=cursors[-1]) if cursors else None
        if index is None and cursors is not self._cursors:
            return  # The player turned the page while this one was being brought up to date.
        self._page, self._cursors, self._paged_for = page, cursors, self.tournament.view
        if index is not None and self.view.rows:
            self._player = self.view.rows[index].player
        self._redraw()

    async def _watch(self) -> None:
        if (code := self.room_to_watch) is None:
            raise Refused("not_found", "No game can be watched just now")
        seated = next((room for room in self.client.rooms if room.code == code), None)
        room = seated or await self.client.watch(code)
        if self.inside is None:  # Otherwise a round has taken the player in meanwhile.
            self._go_into(room)
            self._redraw()

    async def _fetch_replay(self, row: Entrant) -> None:
        self.replay = await self.client.record(race_of(self.view, row, self.deal))
        self._redraw()
