"""A tournament's casters and officials, and whom they silence."""

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.chat import Appoint, Silence
from samedeal_server.room.staff import MOST_STAFF, with_silence
from samedeal_server.tournament_rules import entry
from samedeal_server.tournament_rules.outcome import Outcome
from samedeal_server.tournament_rules.state import Person
from samedeal_server.tournament_rules.tournament import Tournament


def appoint(
    tournament: Tournament, by: str, asked: Appoint, named: Player | None
) -> Outcome | None:
    state = tournament.state
    if not tournament.is_organiser(by):
        raise Refused("forbidden", f"Only the organiser of {state.name} can appoint")
    id = named.id if named else asked.player.strip()
    held = "caster" if id in state.casters else "official" if id in state.officials else None
    if named is None and (asked.role or not held):
        raise Refused("not_found", f"There is no player {quoted(asked.player)}")
    if asked.role == held or (
        asked.role == "official" and tournament.is_organiser(id) and not held
    ):
        return None
    if "caster" in (asked.role, held) and tournament.in_play:
        raise Refused("forbidden", "Casters cannot be changed while a race is in play")
    if named and asked.role:
        _check_appointment(tournament, named, casts=asked.role == "caster")
        tournament.save(tournament.people.get(id) or Person.of(named))
    state.officials = [each for each in state.officials if each != id] + [id] * (
        asked.role == "official"
    )
    state.casters = [each for each in state.casters if each != id] + [id] * (asked.role == "caster")
    state.ever_casters = list(dict.fromkeys(state.ever_casters + state.casters))
    if asked.role is None:
        return Outcome(f"took the role of {held} from {{player}}", id)
    return Outcome("made {player} " + ("a caster" if asked.role == "caster" else "an official"), id)


def _check_appointment(tournament: Tournament, player: Player, *, casts: bool) -> None:
    state, person = tournament.state, tournament.people.get(player.id)
    if not tournament.admits(player.id):
        raise Refused("forbidden", f"{player.name} is not a member of the club")
    if casts and state.rules.blind:
        raise Refused("forbidden", "A blind tournament cannot be watched, so it has no casters")
    if casts and person and (person.entry == "entered" or person.id in tournament.has_played):
        raise Refused("forbidden", f"{player.name} is an entrant, so cannot be a caster")
    others = {*state.officials, *state.casters} - {player.id}
    if len(others) >= MOST_STAFF or len(tournament.people) >= entry.MOST_PEOPLE:
        why = f"A tournament can have at most {MOST_STAFF} casters and officials"
        raise Refused("forbidden", why)


def silence(tournament: Tournament, asked: Silence, named: Player | None) -> Outcome | None:
    state = tournament.state
    if named is None:
        raise Refused("not_found", f"There is no player {quoted(asked.player)}")
    if asked.silenced == (named.id in state.silenced):
        return None
    if asked.silenced and tournament.is_organiser(named.id):
        raise Refused("forbidden", "The organiser cannot be silenced")
    state.silenced = with_silence(state.silenced, named.id, silenced=asked.silenced)
    if named.id not in tournament.people and len(tournament.people) >= entry.MOST_PEOPLE:
        return None  # The log could not name them.
    tournament.save(tournament.people.get(named.id) or Person.of(named))
    return Outcome("silenced {player}" if asked.silenced else "let {player} speak again", named.id)
