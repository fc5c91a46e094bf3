"""Finds the race in which a tournament's entrant played one of its deals."""

from samedeal_client import Refused
from samedeal_protocol.messages.tournaments import Entrant, TournamentView


def race_of(view: TournamentView, row: Entrant, deal: int) -> str:
    """Its id. Raises Refused unless its replay is open."""
    if not 1 <= deal <= len(view.deals):
        raise Refused("not_found", f"There is no deal {deal}: the last is {len(view.deals)}")
    if view.deals[deal - 1].sealed:
        raise Refused("forbidden", f"Deal {deal} is sealed until nobody can play it any more")
    if (result := row.results[deal - 1]) is None:
        raise Refused("not_found", f"{row.name} did not play deal {deal}")
    return result.race
