"""The chat of a room or a tournament in words, for the full screen and for the line mode."""

from collections.abc import Iterator

from samedeal_client import Client, Room, Tournament
from samedeal_client.terminal.text.columns import in_place
from samedeal_client.terminal.text.wording import NAMELESS
from samedeal_protocol.messages.chat import EMOTES, Overlay, SaidEvent
from samedeal_protocol.messages.rooms import RoomEvent
from samedeal_protocol.messages.tournaments import TournamentView

_NOT_YOURS = "This chat is not open to you"


class Conversation:
    def __init__(self, client: Client, place: Room | Tournament) -> None:
        self.client = client
        self.place = place
        # At a tournament, its chat goes on in each room. That room's own lines are shown too.
        self.room = place if isinstance(place, Room) else None
        self._told: set[SaidEvent] = set()
        self._told_facts: list[str] = []

    @property
    def state(self) -> RoomEvent | TournamentView:
        return self.place.state if isinstance(self.place, Room) else self.place.view

    @property
    def lines(self) -> list[SaidEvent]:
        own = self.place.chat.lines
        if self.room is None or self.room is self.place:
            return own
        return sorted(own + self.room.chat.lines, key=lambda line: line.at)

    @property
    def emotes(self) -> list[str]:
        return self.client.server.emotes if self.client.server else []

    @property
    def in_play(self) -> bool:
        """Whether the reader has a seat in play, from its countdown on."""
        room = self.room
        if not (room and room.me and room.race) or room.state.phase in ("lobby", "finished"):
            return False
        return room.race.playing or not room.race.begun

    @property
    def casts(self) -> bool:
        me = self.client.player
        return me is not None and any(each.player == me.id for each in self.state.casters)

    @property
    def directs(self) -> bool:
        """Whether the reader may choose what the overlay shows."""
        return self.place.can("set_overlay")

    @property
    def casters(self) -> str:
        names = [in_place(each.name) for each in self.state.casters]
        return f"Cast by {', '.join(names)}" if names else ""

    @property
    def overlay(self) -> str:
        overlay, names = self.state.overlay or Overlay(), self.names()
        players = " and ".join(names.get(id, "a player") for id in overlay.players)
        return f"The overlay shows {players or f'the {overlay.show}'}"

    @property
    def no_text(self) -> str:
        """Why the reader cannot send text. It is empty if they can."""
        place, state, me, server = self.place, self.state, self.client.player, self.client.server
        if me is None or server is None:
            return "To speak, watch with --name"
        if not server.emotes:
            return "This server has no chat"
        if not (place.can("emote") if isinstance(place, Room) else place.can("say")):
            return "You have been silenced here" if me.id in state.silenced else _NOT_YOURS
        if not server.chat_text:
            return "This server's chat has only emotes"
        return (state.no_text if isinstance(state, RoomEvent) else None) or ""

    @property
    def held(self) -> str:
        """Why text may be waiting for the reader. It is empty if none can be."""
        state = self.state
        if self.in_play:
            return "Text is held until your game ends"
        if isinstance(state, RoomEvent) or self.casts:
            return ""
        begun = state.deals if state.format == "anytime" else state.deals[: state.round]
        mine = state.mine
        unplayed = (
            deal
            for deal in begun
            if not (mine and (mine.results[deal.number - 1] or mine.playing == deal.number))
        )
        spoilable = state.phase == "running" and any(deal.sealed for deal in unplayed)
        return "Text is held if it could spoil a deal for you" if spoilable else ""

    def names(self) -> dict[str, str]:
        """Everybody whom the reader can see here, by id."""
        state = self.state
        names = {line.player: line.name for line in self.lines}
        names |= {each.player: each.name for each in (*state.casters, *state.officials)}
        others = state.rows if isinstance(state, TournamentView) else state.removed
        names |= {each.player: each.name for each in others}
        return names | {p.id: p.name for p in (self.room.state.players if self.room else ())}

    def news(self) -> Iterator[str]:
        """For the line mode: the lines and facts that have not been told yet."""
        lines, told = self.lines, self._told
        self._told = set(lines)
        for line in lines:
            if line not in told:
                yield f"{speaker(line)} says: {words(line)}"
        # Somebody who is alone with house bots need not hear of chat at all.
        gone = isinstance(self.place, Room) and self.place.gone
        limit = self.no_text if self.client.player and not gone else ""
        facts = [self.casters, (limit or self.held) if self.has_company else ""]
        facts.append(self.overlay if self.state.overlay and self.directs else "")
        before, self._told_facts = self._told_facts, facts
        yield from (f"{fact}." for fact in facts if fact and fact not in before)

    @property
    def has_company(self) -> bool:
        """Whether anybody else is here, or could take a seat."""
        room, state = self.room, self.state
        if room is None or isinstance(state, TournamentView):
            return True
        bots = sum(player.id.startswith("house-") for player in state.players)
        return bool(state.seats - bots > 1 or room.watching or not room.me or self.lines)


def speaker(line: SaidEvent) -> str:
    return in_place(line.name.strip() or NAMELESS)


def words(line: SaidEvent) -> str:
    return in_place(line.text) if line.text else emote_words(line.emote or "")


def emote_words(emote: str) -> str:
    """A newer server may have emotes that this release has no words for."""
    return EMOTES.get(emote) or emote.replace("_", " ").capitalize()
