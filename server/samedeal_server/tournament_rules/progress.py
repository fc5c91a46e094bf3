"""What follows from the passing of time, and from races that have closed."""

from itertools import filterfalse

from samedeal_server.scoring.days import DAY_MS
from samedeal_server.tournament_rules import access, entry, knockout, orders, rounds
from samedeal_server.tournament_rules.state import State
from samedeal_server.tournament_rules.tournament import Tournament

# A tournament that waits this long for its organiser to start it is closed.
_ABANDONED_MS = 31 * DAY_MS
# A club's week that could not start by this long after its time is skipped. A round waits as long
# for entrants.
_MISSED_MS = DAY_MS // 4
# A ban can be a mistake, so a tournament that waits for a banned organiser is kept this long.
_ORGANISER_BANNED_MS = DAY_MS
_REMIND_ROOMS_MS = 1000
# If no deal has come for this long, another node takes a hand. Both at once do no harm.
_TAKE_OVER_MS = 10_000
_TAKE_OVER_LATER_DEALS_MS = 30_000
_SOON_MS = 2 * _TAKE_OVER_LATER_DEALS_MS


def settle(tournament: Tournament, now_ms: int) -> None:
    """Do all that is due and needs no new room. Doing it twice changes nothing more."""
    state = tournament.state
    if state.finished_ms is None:
        _withdraw_former_members(tournament, now_ms)
        _disqualify_bots(tournament, now_ms)
    state.seats_taken = access.seats_taken(tournament)
    if state.finished_ms is not None:
        return
    _end_round(tournament, now_ms)
    orders.forget_closed(tournament)
    _note_who_is_missing(tournament, now_ms)
    if not state.closed and (at_ms := _deadline_ms(state)) is not None and at_ms <= now_ms:
        state.closed_ms = now_ms
    if _waits_to_open(state) and state.can_deal_next and (state.starts_at_ms or 0) <= now_ms:
        state.started_ms = now_ms
    _unseal(tournament)
    if not state.closed and len(state.unsealed) == state.rules.deals:
        state.closed_ms = now_ms
    if state.closed and not tournament.in_play:
        state.finished_ms = now_ms


def due_ms(tournament: Tournament, now_ms: int) -> int | None:
    """When the tournament next needs looking at, unless a request or a closing comes first."""
    state = tournament.state
    if state.finished_ms is not None:
        return None
    if entry.idle_house_bots(tournament):
        return 0
    if orders.heats_to_stop(state) or orders.seats_to_end(tournament):
        return now_ms + _REMIND_ROOMS_MS
    start_ms = None if state.short_of_players else starts_at_ms(state)
    if not state.can_deal_next and (start_ms or 0) <= now_ms:
        start_ms = None  # The deal's arrival makes it due again.
    deal_ms = state.deal_by_ms if state.needs_deals else None
    times = (start_ms, deal_ms, None if state.closed else _deadline_ms(state))
    return min((at_ms for at_ms in times if at_ms is not None), default=None)


def needs_deal_soon(state: State, now_ms: int) -> bool:
    """Whether its start or its next round is near, or could be at any time, and has no deal."""
    return not state.can_deal_next and (starts_at_ms(state) or 0) <= now_ms + _SOON_MS


def expect_deal(state: State, now_ms: int) -> None:
    """Note that a node is making its next deal."""
    soon = needs_deal_soon(state, now_ms)
    state.deal_by_ms = now_ms + (_TAKE_OVER_MS if soon else _TAKE_OVER_LATER_DEALS_MS)


def starts_at_ms(state: State) -> int | None:
    """Of the tournament or of its next round, if that has a time."""
    return state.starts_at_ms if _waits_to_open(state) else rounds.next_at_ms(state)


def closes_at_ms(state: State) -> int | None:
    """From when no attempt can begin. None if that is not yet known, or has passed."""
    if state.closed:
        return None
    if state.rules.format == "anytime":
        from_ms = state.started_ms or state.starts_at_ms
    else:
        from_ms = state.rounds[-1].ended_ms if len(state.rounds) == state.rules.deals else None
    return None if from_ms is None else from_ms + state.open_s * 1000


def _deadline_ms(state: State) -> int | None:
    if state.short_of_players and (round_ms := rounds.next_at_ms(state)) is not None:
        return round_ms + _MISSED_MS
    if state.started_ms is not None:
        return closes_at_ms(state)
    if state.starts_at_ms is None:
        return state.call_off_ms or state.created_ms + _ABANDONED_MS
    return state.starts_at_ms + _MISSED_MS if state.week else None


def _withdraw_former_members(tournament: Tournament, now_ms: int) -> None:
    """An officer can remove a rival from the club, so the log tells of it."""
    if tournament.club:
        for player in filterfalse(tournament.admits, tournament.active()):
            entry.withdraw(tournament, player)
            words = "{player} is no longer in the club, and was withdrawn"
            tournament.state.add_to_log(now_ms, "", "withdraw", words, player)


def _disqualify_bots(tournament: Tournament, now_ms: int) -> None:
    """An account can become a bot after it has entered."""
    for person in filter(tournament.bars_as_bot, tournament.entrants()):
        if not person.disqualified and (
            person.entry == "entered" or person.id in tournament.has_played
        ):
            person.disqualified = True
            tournament.save(person)
            words = "{player} became a bot, and is disqualified"
            tournament.state.add_to_log(now_ms, "", "bot", words, person.id)


def _note_who_is_missing(tournament: Tournament, now_ms: int) -> None:
    state = tournament.state
    # A deal that can be made up is not used up by a round without players.
    at_stake = rounds.has_next(state) and not state.open_s
    state.short_of_players = at_stake and rounds.lack_of_players(tournament) is not None
    needs_official = rounds.has_next(state) and rounds.next_at_ms(state) is None
    if not (needs_official and tournament.lacks_organiser) or tournament.officials():
        state.call_off_ms = None
    elif tournament.people[state.organiser].deleted:
        state.call_off_ms = now_ms
    elif state.call_off_ms is None:
        state.call_off_ms = now_ms + _ORGANISER_BANNED_MS


def _waits_to_open(state: State) -> bool:
    return state.rules.format == "anytime" and state.started_ms is None and not state.closed


def _end_round(tournament: Tournament, now_ms: int) -> None:
    state = tournament.state
    round = state.round_in_play
    if rounds.has_next(state) and state.rounds and state.rounds[-1].through:
        knockout.draw_line(tournament)
    if round is None or not all(a.ended for a in tournament.attempts[len(state.rounds)].values()):
        return
    round.ended_ms = now_ms
    if state.rules.format == "knockout" and not state.closed:
        goes_on = knockout.cut(tournament)
        state.closed_ms = None if goes_on else now_ms


def _unseal(tournament: Tournament) -> None:
    state = tournament.state
    in_play = {deal for own in tournament.in_play.values() for deal in own}
    for deal in state.numbers:
        if not (deal in state.unsealed or deal in in_play or access.is_awaited(tournament, deal)):
            state.unsealed.append(deal)
            tournament.unsaved.unsealed.append(deal)
