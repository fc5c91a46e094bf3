"""The rules of appointing and silencing, which rooms and tournaments share. They raise Refused."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from samedeal_protocol.errors import Refused, quoted
from samedeal_protocol.messages.base import Player

Role: TypeAlias = Literal["caster", "official"] | None

_MOST_STAFF = 20
_MOST_SILENCED = 200


class Wording(NamedTuple):
    """The words in which the refusals of a room differ from those of a tournament."""

    place: str
    leader: str
    during_a_race: str
    plays: str


class Staff(NamedTuple):
    casters: Collection[str]
    officials: Collection[str]
    wording: Wording

    def role_of(self, player: str) -> Role:
        if player in self.casters:
            return "caster"
        return "official" if player in self.officials else None

    def check_change(self, player: str, role: Role, *, racing: bool) -> None:
        """Casters see every board, so who they are is fixed while a race runs."""
        if racing and (role == "caster") != (player in self.casters):
            raise Refused("forbidden", f"Casters cannot be changed {self.wording.during_a_race}")

    def check_holder(self, player: Player, role: Role, *, plays: bool, full: bool = False) -> None:
        """`full` is whether the place has no space for another person."""
        words = self.wording
        if role == "caster" and plays:
            raise Refused("forbidden", f"{player.name} {words.plays}, so cannot be a caster")
        if full or len({*self.casters, *self.officials} - {player.id}) >= _MOST_STAFF:
            why = f"A {words.place} can have at most {_MOST_STAFF} casters and officials"
            raise Refused("forbidden", why)


def require_found(named: Player | None, typed: str) -> Player:
    if named is None:
        raise Refused("not_found", f"There is no player {quoted(typed)}")
    return named


def with_silence(
    players: list[str], player: str, wording: Wording, *, silenced: bool, leads: bool
) -> list[str]:
    """Those who are silenced afterwards. When there are too many, the earliest may speak again."""
    if leads:
        raise Refused("forbidden", f"The {wording.leader} cannot be silenced")
    others = [id for id in players if id != player]
    return [*others, player][-_MOST_SILENCED:] if silenced else others
