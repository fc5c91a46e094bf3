"""Reads from a tournament's view what is left for the viewer to play."""

from samedeal_protocol.messages.tournaments import TournamentView


def deal_to_begin(view: TournamentView, next_round_in_s: float | None) -> int | None:
    """A deal that the viewer can play alone now, and be sure to finish before the next round."""
    if view.you is None:
        return None
    if view.round_to_come and (next_round_in_s or 0) <= view.countdown_s + view.limit_s:
        return None
    return min(view.you.playable, default=None)


def more_to_come(view: TournamentView) -> bool:
    """Whether the viewer may yet have a game to play."""
    you = view.you
    if you is None or you.status != "entered" or view.phase == "finished":
        return False
    # A round in play can still seat the viewer, or leave its deal to be made up.
    if you.playable or you.seat or view.round_in_play:
        return True
    return not view.closed and (view.phase == "waiting" or view.round_to_come)
