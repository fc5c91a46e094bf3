"""Who belongs to a club, and who may do what. Each refusal comes before any change."""

from dataclasses import dataclass
from typing import NamedTuple

from samedeal_protocol.errors import Refused
from samedeal_protocol.messages.base import Player
from samedeal_server.base.limits import Limits


class Member(NamedTuple):
    player: Player
    joined_ms: int
    calendar: str  # The secret in the address of their feed.
    officer: bool = False
    banned: bool = False


@dataclass(kw_only=True)
class Club:
    """Its methods raise Refused. `by` is the id of whoever asks."""

    code: str
    name: str
    invite: str | None  # It is None once the club has ended.
    season: int
    members: dict[str, Member]  # The longest-standing come first.
    unread: int = 0  # How many who are not banned it leaves out. None of them is an officer.

    @property
    def active(self) -> list[Member]:
        """The members who are not banned."""
        return [member for member in self.members.values() if not member.banned]

    @property
    def officers(self) -> list[str]:
        return [member.player.id for member in self.active if member.officer]

    def require(self, by: str, *, officer: bool = False) -> None:
        if by not in self.members:
            raise Refused(
                "forbidden", "That is for the club's members: ask an officer for an invite"
            )
        if officer and not self.members[by].officer:
            raise Refused("forbidden", "Only the club's officers can do that")

    def join(self, newcomer: Member, clubs_joined: int, limits: Limits) -> None:
        """Joining twice is no error, so the request can be resent."""
        if newcomer.player.id in self.members:
            return
        check_room_for_a_club(clubs_joined, limits)
        if (most := limits.members_per_club) is not None and len(self.active) + self.unread >= most:
            raise Refused("room_full", f"{self.name} is full: it has {most} members")
        self.members[newcomer.player.id] = newcomer
        self.keep_an_officer()

    def leave(self, player: str) -> None:
        """Leaving twice is no error. The club ends when its last member goes."""
        self.members.pop(player, None)
        self.keep_an_officer()
        if not self.members:
            self.invite = None

    def remove(self, by: str, player: Player, new_invite: str) -> None:
        """The invite is replaced, because whoever is removed may know it."""
        self.require(by, officer=True)
        if player.id == by:
            raise Refused("forbidden", "You cannot remove yourself: leave the club instead")
        self.leave(self._member(player).player.id)
        self.invite = new_invite

    def set_officer(self, by: str, player: Player, *, officer: bool) -> None:
        self.require(by, officer=True)
        member = self._member(player)
        if not (officer or set(self.officers) - {player.id}):
            raise Refused("forbidden", "A club needs an officer: appoint another first")
        self.members[player.id] = member._replace(officer=officer)
        self.keep_an_officer()

    def keep_an_officer(self) -> None:
        """If no officer is left who can sign in, the longest-standing person becomes one."""
        if self.active and not self.officers:
            heir = min(self.active, key=lambda member: member.player.bot)
            self.members[heir.player.id] = heir._replace(officer=True)

    def _member(self, player: Player) -> Member:
        if player.id not in self.members:
            raise Refused("not_found", f"{player.name} is not a member of the club")
        return self.members[player.id]


def check_founder(*, members_only: bool, moderator: bool) -> None:
    if members_only and not moderator:
        why = "A club's invite lets people into this server, so only a moderator can start one"
        raise Refused("forbidden", why)


def check_room_for_a_club(clubs_joined: int, limits: Limits) -> None:
    if (most := limits.clubs_per_player) is not None and clubs_joined >= most:
        raise Refused("rate_limited", f"You are in {most} clubs: leave one first", 3_600_000)
