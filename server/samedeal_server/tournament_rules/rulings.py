"""Disqualifying and reinstating. Each refusal comes before any change."""

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import MAX_REASON_LENGTH, Player
from samedeal_protocol.messages.tournaments import (
    Disqualify,
    Reinstate,
)
from samedeal_server.base.names import read_sentence
from samedeal_server.room.house import is_house
from samedeal_server.tournament_rules import access, entry, knockout, rights
from samedeal_server.tournament_rules.outcome import Outcome
from samedeal_server.tournament_rules.state import Person
from samedeal_server.tournament_rules.tournament import Tournament


def disqualify(
    tournament: Tournament, by: str, asked: Disqualify, named: Player | None
) -> Outcome | None:
    person, reason = _read_ruling(tournament, asked, named)
    if person.disqualified:
        return None
    is_another_person = person.id != by and not is_house(person.id)
    if is_another_person and (refusal := rights.why_not_judge(tournament, by)):
        raise refusal
    _set_disqualified(tournament, person, disqualified=True)
    return Outcome("disqualified {player}", person.id, reason)


def reinstate(
    tournament: Tournament, by: str, asked: Reinstate, named: Player | None
) -> Outcome | None:
    state = tournament.state
    person, reason = _read_ruling(tournament, asked, named)
    if person.banned:
        raise Refused("forbidden", "That player is banned, and only a moderator can lift a ban")
    if not person.disqualified:
        return None
    rulings = [a for a in state.log if a.player == person.id and a.request in ("disqualify", "bot")]
    if person.id == by and not (rulings and rulings[-1].by == by):
        raise Refused("forbidden", "That is about you, so another official must reinstate you")
    if tournament.bars_as_bot(person) and (
        state.finished_ms is None or "bot" in {a.request for a in rulings}
    ):
        raise Refused("forbidden", f"{person.name} is a bot, and {state.name} is not open to bots")
    if knockout.went_on_without(tournament, person):
        why = f"The knockout has gone on without {person.shown_name}, who cannot rejoin it"
        raise Refused("forbidden", f"{why}: reinstate their results once it has finished")
    _set_disqualified(tournament, person, disqualified=False)
    if not (loss := _loss_of(tournament, person)):
        return Outcome("reinstated {player}", person.id, reason)
    return Outcome(
        f"reinstated {{player}}, who {loss}", person.id, reason, f"{person.shown_name} {loss}"
    )


def _loss_of(tournament: Tournament, person: Person) -> str | None:
    """What reinstating does not give back, in words that follow the player's name."""
    state, latest = tournament.state, len(tournament.state.rounds)
    if state.closed:
        return None
    if person.entry == "withdrawn":
        return "is no longer entered"
    if ended := [a.deal for a in tournament.in_play.get(person.id, {}).values()]:
        return f"cannot go on with deal {ended[0]}"
    if person.out:
        return "is out on their result"
    missed = latest and person.id not in tournament.attempts[latest]
    return (
        f"has missed round {latest}"
        if missed and not access.takes_attempts(state, latest)
        else None
    )


def _read_ruling(
    tournament: Tournament, asked: Disqualify | Reinstate, named: Player | None
) -> tuple[Person, str | None]:
    """Whom it is about, and its reason."""
    person = tournament.people.get(named.id if named else asked.player.strip())
    if person is None or person.entry is None:
        why = f"{quoted(asked.player)} has not entered {tournament.state.name}"
        raise Refused("not_found", why)
    return person, read_sentence(asked.reason or "", MAX_REASON_LENGTH, "A reason") or None


def _set_disqualified(tournament: Tournament, person: Person, *, disqualified: bool) -> None:
    entry.give_up_spare_seats(tournament)
    person.disqualified = disqualified
    tournament.save(person)
    tournament.state.seats_taken = access.seats_taken(tournament)
