"""Where a room's deal comes from."""

from samedeal_protocol.deals import Deal, shuffled_deal
from samedeal_protocol.games import GAMES
from samedeal_server.codes import new_seed
from samedeal_server.room.step import DealOrder


class Dealer:
    def deal(self, order: DealOrder) -> Deal:
        return shuffled_deal(GAMES[order.game], order.seed or new_seed())
