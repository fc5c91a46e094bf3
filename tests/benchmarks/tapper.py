"""A player who makes a line's moves with one finger, and checks what came of every touch.

It shares no code with the table. It aims at the cards that the page draws, and reads the board from
the labels that a screen reader gets.
"""

import asyncio
import re
from itertools import takewhile
from random import Random
from time import monotonic
from typing import NamedTuple

from samedeal_protocol import Position, Refused
from samedeal_protocol.cards import RANK_OF

TAP_EVERY_S = 1 / 3
# A gesture's lift is stamped with this time, but is sent at the next frame. Three take 50 ms.
_PRESS_MS = 49
_LOOK_AFTER_S = 0.29
_PATIENCE_S = 10  # For a drawn card, and for cards that go home by themselves.
_LONGEST_RUN_MOVES = 40

# The labels, what is held, and a box to aim at in each place: its cards from the top one down.
_LOOK = """() => {
    const box = (element) => element.getBoundingClientRect().toJSON();
    const cards = [...document.querySelectorAll(".playable .card")].map(box);
    const places = [...document.querySelectorAll(".playable [data-place]")].map((place) => {
        const own = box(place);
        const inLine = ({ x, y, width }) =>
            x + width / 2 > own.left && x + width / 2 < own.right && y < own.top + 2;
        const pile = cards.filter(inLine).sort((a, b) => b.y - a.y);
        const held = place.ariaPressed === "true";
        return [place.dataset.place, { label: place.ariaLabel, held, own, pile }];
    });
    return Object.fromEntries(places);
}"""
_CARD = re.compile(r"(\w+) of (club|diamond|heart|spade)s")


class Mistake(Exception):
    """A touch did not do what was meant."""


class Step(NamedTuple):
    move: str
    card: str | None


class Aim(NamedTuple):
    """So many cards go from one place to another, which takes so many of the line's moves."""

    source: str
    target: str
    count: int
    moves: int


def cards_at(board, place):
    return board.waste if place == "w" else board.piles[int(place) - 1]


def _places(board):
    return ["w", *map(str, range(1, len(board.piles) + 1))]


def _likeness(board, cards):
    """Suits matter only where there are foundations."""
    return [card if board.foundations else card[0] for card in cards]


def _next_aim(board, steps):
    """The most moves that amount to one run's move, or else the next move."""
    aim, trial = Aim(*steps[0].move.split("-"), count=1, moves=1), board.copy()
    ahead = takewhile(lambda step: step.card, steps[:_LONGEST_RUN_MOVES])
    for made, (move, _) in enumerate(ahead, 1):
        try:
            trial.play(move)
        except Refused:
            break
        changed = [p for p in _places(board) if cards_at(trial, p) != cards_at(board, p)]
        if len(changed) != 2 or "w" in changed or trial.foundations != board.foundations:
            continue
        for source, target in (changed, changed[::-1]):
            had, has = cards_at(board, source), cards_at(trial, source)
            run, base = had[len(has) :], cards_at(board, target)
            whole = cards_at(trial, target) in (base + run, base + run[::-1])
            if whole and len(run) > 1 and had[: len(has)] == has:
                aim = Aim(source, target, len(run), made)
    return aim


def _needs_a_drag(board, aim):
    """A tap builds in German if it can, and never makes a move that changes nothing."""
    if aim.target == "f":
        return False
    cards, onto = cards_at(board, aim.source), cards_at(board, aim.target)
    if aim.source != "w" and _likeness(board, onto) == _likeness(board, cards[: -aim.count]):
        return True
    game, rank = board.game, RANK_OF[cards[-aim.count]]
    builds = any(
        pile and game.wants[pile[-1]] == rank and len(pile) + aim.count <= game.pile_limit
        for pile in board.piles
        if pile is not cards and game.pile_limit
    )
    return builds and not onto


def _taps_in_release(board, move):
    """By the first release's rules: one if the card has one legal place or is safe, or else two."""
    source = move.partition("-")[0]
    places = sum(each.startswith(f"{source}-") for each in board.legal())
    return 1 if places == 1 or move == board.safe_move() else 2


class Tapper:
    def __init__(self, page, devtools, game, deal):
        # None of these counts a draw, or a card that goes home by itself.
        self.taps = self.drags = self.moved = self.taps_in_release = 0
        self.gaps = []  # From each touch to the next, in seconds.
        self._page, self._devtools, self._position = page, devtools, Position(game, deal.cards)
        self.board = self._position.board
        self._chance = Random(0)
        self._touched_at = self._view = None
        self._steps, trial = [], Position(game, deal.cards)
        for move in deal.proof:
            source, _, target = move.partition("-")
            self._steps.append(Step(move, cards_at(trial.board, source)[-1] if target else None))
            trial.play(move)

    async def play(self):
        await self._expect("the deal")
        while self._steps:
            if self._steps[0].card:
                await self._carry_out(_next_aim(self.board, self._steps))
            else:
                await self._touch(self._spot("s"))
                self._make(1)
                await self._expect("a draw")

    async def _carry_out(self, aim):
        board = self.board
        start = self._spot(aim.source, aim.count)
        if _needs_a_drag(board, aim):
            self.drags += 1
            await self._touch(start, to=self._spot(aim.target))
        else:
            self.taps += 1
            await self._touch(start)
            if self._view.get(aim.source, {}).get("held"):
                await self._expect(f"picking up for {aim}", held=aim.source)
                self.taps += 1
                await self._touch(self._spot(aim.target))
            elif self._view:
                self._accept_a_like_pile(aim)
        self._make(aim.moves)
        await self._expect(aim)

    def _accept_a_like_pile(self, aim):
        """If the cards went to a pile that is like the one meant, the two change numbers."""
        board = self.board
        if aim.target == "f":
            return
        meant = _likeness(board, cards_at(board, aim.target))
        for pile in _places(board)[1:]:
            cards = cards_at(board, pile)
            if _likeness(board, cards) == meant and len(self._shown(pile)) > len(cards):
                other = {pile: aim.target, aim.target: pile}
                self._steps = [
                    Step("-".join(other.get(end, end) for end in move.split("-")), card)
                    for move, card in self._steps
                ]

    def _make(self, moves):
        """Follow the table, which also sends safe cards home."""
        board = self.board
        for move, card in self._steps[:moves]:
            if card:
                self.moved += 1
                self.taps_in_release += _taps_in_release(board, move)
            self._position.play(move)
        while move := board.safe_move():
            self._position.play(move)
        left = {card for pile in board.piles for card in pile}
        self._steps = [s for s in self._steps[moves:] if s.card in left or not board.foundations]

    def _shown(self, place):
        found = _CARD.findall(self._view[place]["label"]) if place in self._view else []
        return [rank.replace("10", "T")[0] + suit[0].upper() for rank, suit in reversed(found)]

    async def _expect(self, what, held=None):
        board, deadline = self.board, monotonic() + _PATIENCE_S
        while True:
            holding = next((p for p, seen in (self._view or {}).items() if seen["held"]), None)
            if self._view is not None and holding == held:
                if board.won and not self._view:
                    return
                if self._view and all(self._shown(p) == cards_at(board, p) for p in _places(board)):
                    return
            if monotonic() > deadline:
                labels = [seen["label"] for seen in self._view.values()]
                raise Mistake(f"After {what} the table holds {holding} and shows {labels}")
            await asyncio.sleep(0.25)  # The cards come to rest.
            self._view = await self._page.evaluate(_LOOK)

    def _spot(self, place, count=1):
        """Anywhere in the middle half of what shows of the card."""
        seen = self._view[place]
        box = seen["own"]
        height = box["height"] * 0.7
        if count > 1:
            box, above = seen["pile"][count - 1], seen["pile"][count - 2]
            height = above["y"] - box["y"]
        across, down = (self._chance.uniform(0.25, 0.75) for _ in range(2))
        return {"x": box["x"] + box["width"] * across, "y": box["y"] + height * down}

    async def _touch(self, point, to=None):
        """One tap or drag, and then a look at the table just before the next is due."""

        async def send(kind, *points):
            touch = {"type": kind, "touchPoints": points}
            await self._devtools.send("Input.dispatchTouchEvent", touch)

        if self._touched_at:
            await asyncio.sleep(self._touched_at + TAP_EVERY_S - monotonic())
            self.gaps.append(monotonic() - self._touched_at)
        self._touched_at = monotonic()
        if to:
            await asyncio.gather(send("touchStart", point), asyncio.sleep(_PRESS_MS / 1000))
            for share in (0.3, 0.6, 1):
                await send("touchMove", {a: point[a] + (to[a] - point[a]) * share for a in "xy"})
            await send("touchEnd")
        else:
            # `dispatchTouchEvent` stamps a touch and then holds it back for a frame.
            tap = {**point, "duration": _PRESS_MS, "gestureSourceType": "touch"}
            await self._devtools.send("Input.synthesizeTapGesture", tap)
        await asyncio.sleep(max(0.08, self._touched_at + _LOOK_AFTER_S - monotonic()))
        self._view = await self._page.evaluate(_LOOK)
