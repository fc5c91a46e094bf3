"""The rooms in which a tournament's deals are played."""

from heapq import nsmallest

from samedeal_protocol.deals import Deal
from samedeal_protocol.messages.base import Player
from samedeal_protocol.messages.racing import Ghost
from samedeal_server.room.journal import Curve, Member, Options, Preset, RoomState, TournamentRoom
from samedeal_server.tournament_rules.tournament import NewRoom, Tournament

_MOST_GHOSTS = 8


def ghost_players(tournament: Tournament, deal: int) -> list[str]:
    """Whose curves somebody who plays the deal alone races against: the best so far."""
    if tournament.state.rules.blind:
        return []
    merits = tournament.merits[deal]
    players = (player for player in merits if tournament.people[player].status != "disqualified")
    return nsmallest(_MOST_GHOSTS, players, key=lambda player: (merits[player], player))


def room_state(
    tournament: Tournament, room: NewRoom, deal: Deal, curves: dict[str, Curve]
) -> RoomState:
    state, rules, people = tournament.state, tournament.state.rules, tournament.people
    options = Options(
        game=rules.game,
        seats=len(room.players),
        deal=deal.kind,
        limit_s=rules.limit_s,
        countdown_s=rules.countdown_s,
        undo=rules.undo,
        private=rules.private or rules.blind or room.alone,
        grade=deal.grade,
        tournament=TournamentRoom(
            code=state.code,
            deal=room.deal,
            alone=room.alone,
            holds_everybody=room.holds_everybody,
            blind=rules.blind,
            private=rules.private,
            could_spoil=any(n not in state.unsealed for n in range(1, room.deal)),
            club=state.club is not None,
        ),
    )
    ghosts = [
        Ghost(id, people[id].shown_name, people[id].bot, result.status, *curve)
        for id, curve in curves.items()
        if room.alone and (result := tournament.attempts[room.deal][id].result)
    ]
    members = {
        id: Member(Player(id, people[id].name, people[id].bot), ready=True) for id in room.players
    }
    preset = Preset(deal, known=False, ghosts=ghosts, race=room.place.race)
    casters = {
        person.id: Player(person.id, person.name, person.bot) for person in tournament.casters()
    }
    return RoomState(
        room.place.room,
        options,
        members,
        preset=preset,
        started=True,
        casters=casters,
        silenced=state.silenced.copy(),
    )
