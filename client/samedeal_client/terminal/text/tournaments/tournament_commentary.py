"""A tournament in words, for the line mode: each change is told once."""

from collections.abc import Iterator

from samedeal_client import Client, Tournament
from samedeal_client.terminal.text import wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_client.terminal.text.tournaments import tournament_tables, tournament_wording


class TournamentCommentary:
    def __init__(self, client: Client, tournament: Tournament, charset: Charset) -> None:
        self._client = client
        self._tournament = tournament
        self._charset = charset
        self._said: dict[str, object] = {}
        self._logged = max((entry.number for entry in tournament.view.log), default=0)

    def opening(self) -> list[str]:
        view = self._tournament.view
        return [
            f"{view.name} (tournament {view.tournament})",
            *tournament_wording.description(view),
            *tournament_tables.invitation(self._tournament),
        ]

    def news(self) -> Iterator[str]:
        """Whatever has changed since the last call."""
        view = self._tournament.view
        trouble = wording.connection_trouble(self._client, None)
        if self._changed("trouble", trouble):
            yield f"{trouble or 'Connected again'}."
        yield from self.announcements()
        # Who is playing changes too often to be worth a new table.
        rows = tournament_tables.rows_shown(view)
        results = [(row.name, row.rank, row.status, row.results) for row in rows]
        if self._changed("table", results):
            yield from tournament_tables.standings(view, self._charset)
        stage = (view.phase, view.round, view.round_in_play, view.closed, view.waiting)
        if self._changed("progress", (stage, view.starts_at, view.break_s, view.open_s)):
            yield f"{tournament_wording.progress(self._tournament)}."
        own = tournament_wording.own_part(view)
        if self._changed("own part", own) and own:
            yield f"{own}."
        if view.phase == "finished" and self._changed("replays", True):
            yield from tournament_tables.replays(self._tournament)

    def announcements(self) -> Iterator[str]:
        """What the officials have done since the last call."""
        for entry in self._tournament.view.log:
            if entry.number > self._logged:
                self._logged = entry.number
                yield f"{entry.message.rstrip('.')}."

    def _changed(self, topic: str, value: object) -> bool:
        changed = self._said.get(topic) != value
        self._said[topic] = value
        return changed
