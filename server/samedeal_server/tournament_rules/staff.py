"""A tournament's casters and officials, and whom they silence."""

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.chat import Appoint, Silence
from samedeal_server.room import roles
from samedeal_server.tournament_rules import entry
from samedeal_server.tournament_rules.outcome import Outcome
from samedeal_server.tournament_rules.state import Person
from samedeal_server.tournament_rules.tournament import Tournament

_WORDING = roles.Wording(
    place="tournament",
    leader="organiser",
    during_a_race="while a race is in play",
    plays="is an entrant",
)


def appoint(
    tournament: Tournament, by: str, asked: Appoint, named: Player | None
) -> Outcome | None:
    state, role = tournament.state, asked.role
    if not tournament.is_organiser(by):
        raise Refused("forbidden", f"Only the organiser of {state.name} can appoint")
    staff = roles.Staff(state.casters, state.officials, _WORDING)
    id = named.id if named else asked.player.strip()
    held = staff.role_of(id)
    if role or not held:  # A role can be taken from a deleted player, who is known only by id.
        roles.require_found(named, asked.player)
    if role == held or (role == "official" and tournament.is_organiser(id) and not held):
        return None
    staff.check_change(id, role, racing=bool(tournament.in_play))
    if named and role:
        _check_holder(tournament, staff, named, role)
        tournament.save(tournament.people.get(id) or Person.of(named))
    if held:
        (state.casters if held == "caster" else state.officials).remove(id)
    if role is None:
        return Outcome(f"took the role of {held} from {{player}}", id)
    if role == "official":
        state.officials.append(id)
        return Outcome("made {player} an official", id)
    state.casters.append(id)
    if id not in state.ever_casters:
        state.ever_casters.append(id)
    return Outcome("made {player} a caster", id)


def _check_holder(
    tournament: Tournament, staff: roles.Staff, player: Player, role: roles.Role
) -> None:
    if not tournament.admits(player.id):
        raise Refused("forbidden", f"{player.name} is not a member of the club")
    if role == "caster" and tournament.state.rules.blind:
        raise Refused("forbidden", "A blind tournament cannot be watched, so it has no casters")
    person = tournament.people.get(player.id)
    plays = player.id in tournament.has_played or (person is not None and person.entry == "entered")
    staff.check_holder(player, role, plays=plays, full=len(tournament.people) >= entry.MOST_PEOPLE)


def silence(tournament: Tournament, asked: Silence, named: Player | None) -> Outcome | None:
    state, player = tournament.state, roles.require_found(named, asked.player)
    if asked.silenced == (player.id in state.silenced):
        return None
    leads = asked.silenced and tournament.is_organiser(player.id)
    state.silenced = roles.with_silence(
        state.silenced, player.id, _WORDING, silenced=asked.silenced, leads=leads
    )
    if player.id not in tournament.people and len(tournament.people) >= entry.MOST_PEOPLE:
        return None  # The log could not name them.
    tournament.save(tournament.people.get(player.id) or Person.of(player))
    return Outcome("silenced {player}" if asked.silenced else "let {player} speak again", player.id)
