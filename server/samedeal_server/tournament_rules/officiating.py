"""What the organiser and the officials do. Each refusal comes before any change."""

from collections.abc import Collection
from typing import NamedTuple, assert_never

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import MAX_REASON_LENGTH, Player
from samedeal_protocol.messages.chat import Appoint, SetOverlay, Silence
from samedeal_protocol.messages.tournaments import (
    CloseTournament,
    Disqualify,
    EditTournament,
    EndRound,
    EnterBot,
    OfficialRequest,
    Reinstate,
    StartRound,
)
from samedeal_server.base.names import read_sentence
from samedeal_server.room.house import HOUSE, is_house
from samedeal_server.room.staff import MOST_STAFF, read_overlay, with_silence
from samedeal_server.scoring.days import timestamp
from samedeal_server.tournament_rules import access, creation, entry, knockout, rights, rounds
from samedeal_server.tournament_rules.state import NewPlace, Person, Tournament


class Facts(NamedTuple):
    """What the server has looked up for a request."""

    new_place: NewPlace
    absent: Collection[str] = ()  # Entrants who are not connected, or are in another race.
    player: Player | None = None  # The account that the request names, if there is one.


class _Deed(NamedTuple):
    words: str
    player: str | None = None
    reason: str | None = None
    note: str | None = None  # What the official should be told besides.


def require_right(tournament: Tournament, player: str, request: OfficialRequest) -> None:
    casts = isinstance(request, SetOverlay) and tournament.is_caster(player)
    if not (casts or tournament.is_official(player)):
        name = tournament.state.name
        raise Refused("forbidden", f"Only the organiser and officials of {name} can do that")


def officiate(
    tournament: Tournament, by: Player, request: OfficialRequest, facts: Facts, now_ms: int
) -> str | None:
    """Returns any note for the official. Raises Refused.

    A request that changes nothing, such as a resent one, is not logged.
    """
    require_right(tournament, by.id, request)
    if deed := _carry_out(tournament, by.id, request, facts, now_ms):
        if by.id not in tournament.people:  # A club's officer, whom the log has to name.
            tournament.save(Person.of(by))
        tag = str(request.__struct_config__.tag)
        tournament.state.add_to_log(now_ms, by.id, tag, deed.words, deed.player, deed.reason)
    return deed.note if deed else None


def _require(refusal: Refused | None) -> None:
    if refusal:
        raise refusal


def _carry_out(
    tournament: Tournament, by: str, request: OfficialRequest, facts: Facts, now_ms: int
) -> _Deed | None:
    state = tournament.state
    match request:
        case StartRound():
            return _start_round(tournament, request.round, facts, now_ms)
        case EndRound():
            return _end_round(tournament, by, request.round)
        case EditTournament():
            return _edit(tournament, by, request, now_ms)
        case CloseTournament():
            if state.closed:
                return None
            _require(rights.why_not_cut_short(tournament, by))
            state.closed_ms = now_ms
            return _Deed(
                "called the tournament off" if state.called_off else "closed the tournament"
            )
        case Disqualify():
            return _disqualify(tournament, by, request, facts.player)
        case Reinstate():
            return _reinstate(tournament, by, request, facts.player)
        case EnterBot():
            bot = HOUSE[request.strength]
            return _Deed("entered {player}", bot.id) if entry.enter(tournament, bot) else None
        case Appoint():
            return _appoint(tournament, by, request, facts.player)
        case Silence():
            return _silence(tournament, request, facts.player)
        case SetOverlay():
            state.overlay = read_overlay(request, tournament.people)
            return None
        case _:
            assert_never(request)


def _start_round(
    tournament: Tournament, number: int | None, facts: Facts, now_ms: int
) -> _Deed | None:
    state, coming = tournament.state, len(tournament.state.rounds) + 1
    anytime = state.rules.format == "anytime"
    if (number is not None and number < coming) or (anytime and state.started_ms is not None):
        return None
    _require(rights.why_not_start(tournament))
    if number not in (None, coming):
        raise Refused("forbidden", f"The next round is {coming}, not {number}")
    if not state.dealt:
        raise entry.still_dealing(state)
    if anytime:
        state.started_ms = now_ms
        return _Deed("started the tournament")
    rounds.start(tournament, facts.absent, facts.new_place, now_ms)
    if state.closed:
        return _Deed("ended the knockout, which had fewer than two players")
    return _Deed(f"started round {coming}")


def _end_round(tournament: Tournament, by: str, number: int | None) -> _Deed | None:
    round, latest = tournament.state.round_in_play, len(tournament.state.rounds)
    if number is not None and number <= latest - bool(round):
        return None
    if round is None or number not in (None, latest):
        why = "No round is in play" if number is None else f"Round {number} has not started"
        raise Refused("forbidden", why)
    _require(rights.why_not_end(tournament, by))
    if round.cut_short:
        return None
    round.cut_short, round.ended_by = True, by
    return _Deed(f"ended round {latest}")


def _edit(tournament: Tournament, by: str, asked: EditTournament, now_ms: int) -> _Deed | None:
    state = tournament.state
    name = state.name if asked.name is None else creation.read_title(asked.name)
    break_s = state.break_s if asked.break_s is None else asked.break_s
    open_s = state.open_s if asked.open_s is None else asked.open_s
    starts_at_ms = state.starts_at_ms
    if asked.starts_at is not None:
        if state.phase != "waiting":
            raise Refused("forbidden", f"The start of {state.name} has passed, and cannot be moved")
        starts_at_ms = creation.read_start(asked.starts_at, now_ms)
    creation.check_open_s(state.rules.format, open_s)
    if state.closed and (break_s, open_s) != (state.break_s, state.open_s):
        raise Refused("forbidden", f"{state.name} has closed, so only its name can be changed")
    if open_s < state.open_s:
        _require(rights.why_not_shorten(tournament, by, open_s, now_ms))
    changes = {
        f"the name to {name}": name != state.name,
        f"the start to {_minute(starts_at_ms or 0)}": starts_at_ms != state.starts_at_ms,
        f"the break to {_span(break_s)}": break_s != state.break_s,
        f"the time that deals stay open to {_span(open_s)}": open_s != state.open_s,
    }
    state.name, state.starts_at_ms, state.break_s, state.open_s = (
        name,
        starts_at_ms,
        break_s,
        open_s,
    )
    made = [words for words, changed in changes.items() if changed]
    return _Deed(f"changed {' and '.join(made)}") if made else None


def _disqualify(
    tournament: Tournament, by: str, asked: Disqualify, named: Player | None
) -> _Deed | None:
    person, reason = _read_ruling(tournament, asked, named)
    if person.disqualified:
        return None
    if person.id != by and not is_house(person.id):
        _require(rights.why_not_judge(tournament, by))
    _set_disqualified(tournament, person, disqualified=True)
    return _Deed("disqualified {player}", person.id, reason)


def _reinstate(
    tournament: Tournament, by: str, asked: Reinstate, named: Player | None
) -> _Deed | None:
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
        return _Deed("reinstated {player}", person.id, reason)
    return _Deed(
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


def _appoint(tournament: Tournament, by: str, asked: Appoint, named: Player | None) -> _Deed | None:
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
        return _Deed(f"took the role of {held} from {{player}}", id)
    return _Deed("made {player} " + ("a caster" if asked.role == "caster" else "an official"), id)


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


def _silence(tournament: Tournament, asked: Silence, named: Player | None) -> _Deed | None:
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
    return _Deed("silenced {player}" if asked.silenced else "let {player} speak again", named.id)


def _minute(wall_ms: int) -> str:
    return f"{timestamp(wall_ms)[:16].replace('T', ' ')} UTC"


def _span(seconds: int) -> str:
    units = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next((u, size) for u, size in units if size == 1 or 0 == seconds % size < seconds)
    return f"{seconds // size} {unit}{'s' * (seconds != size)}"
