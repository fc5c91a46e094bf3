"""Which German players have been told that they can gain nothing more."""

from samedeal_protocol.messages.racing import DeadEndEvent
from samedeal_protocol.moves import UNDO
from samedeal_server.room.house import is_house
from samedeal_server.room.racing.race import Race
from samedeal_server.room.step import SeekDeadEnd, Send, Step


class DeadEnds:
    def __init__(self, race: Race) -> None:
        self.told: dict[str, DeadEndEvent] = {}
        self._race = race

    def consider(self, player: str, step: Step) -> None:
        """Ask for a search if the player's stock is spent and no proof stands."""
        seat = self._race.seats[player]
        if seat.board.stock or seat.board.redeals or not seat.playing or is_house(player):
            return
        if player in self.told and not self._stands(player, self.told[player]):
            del self.told[player]
        if player not in self.told:
            step.jobs += (SeekDeadEnd(self._race.id, player),)

    def tell(self, player: str, proof: DeadEndEvent, step: Step) -> None:
        """Play has gone on during the search, so the proof may no longer apply."""
        if proof.race == self._race.id and player not in self.told and self._stands(player, proof):
            self.told[player] = proof
            step.sends.append(Send(proof, (player,)))

    def _stands(self, player: str, proof: DeadEndEvent) -> bool:
        seat = self._race.seats[player]
        return seat.playing and (proof.final or UNDO not in seat.moves[proof.seq :])
