"""Puts the changes of rating into a room's `result` events.

Ratings depend on other races too, so only the store can work them out. It does that in the commit
that closes the race, by which time the events have been made.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from samedeal_protocol.messages.racing import ResultEvent
from samedeal_protocol.messages.unions import Event
from samedeal_protocol.standings import RatingChange
from samedeal_server.room.step import Step


class Ratings(dict[str, list[RatingChange]]):
    """The changes for each rated race that has closed in one room. They start out empty."""

    def add_to(self, step: Step, committed: Mapping[str, list[RatingChange]]) -> None:
        """Call it between a step's commit and its delivery."""
        self.update({race: committed[race] for race in self if race in committed})
        step.for_asker = tuple(map(self._completed, step.for_asker))
        for send in step.sends:
            send.event = self._completed(send.event)

    def _completed(self, event: Event) -> Event:
        if isinstance(event, ResultEvent) and event.race in self:
            return replace(event, ratings=self[event.race])
        return event
