"""A replay as lines of text: the deal, every move in order, a chart and the result."""

import heapq
from collections.abc import Iterator

from samedeal_client.terminal.text import chart, commentary, results, wording
from samedeal_client.terminal.text.charset import Charset
from samedeal_protocol import card_label
from samedeal_protocol.replay import Playback

_CHART = (66, 10)


def lines(playback: Playback, charset: Charset) -> Iterator[str]:
    yield from map(charset.clean, _story(playback))
    yield ""
    yield from results.record_table(playback.record, charset)


def _story(playback: Playback) -> Iterator[str]:
    record, goal = playback.record, playback.game.goal
    names = [wording.name_of(row) for row in record.standings()]
    yield f"{playback.game.title}, race {record.race}, started {record.started_at}"
    yield from commentary.whole_board(playback.seats[0].board)
    yield ""
    for ms, line in heapq.merge(_moves(playback), _endings(playback), key=lambda told: told[0]):
        yield f"{wording.race_time(ms):>7} {line}"
    width, height = _CHART
    cells = chart.plot(playback, width, height, dots=False)
    yield ""
    for y in range(height):
        label = {0: goal, height - 1: playback.curves[0][0][1]}.get(y, "")
        yield f"{label:>4} │{''.join(cells.get((x, y), ' ')[0] for x in range(width))}".rstrip()
    yield f"      0:00{wording.race_time(playback.length_ms):>{width - 4}}"
    yield "      " + ", ".join(
        f"{n} is {name}" for n, name in enumerate(names[: chart.MOST_CURVES], 1)
    )


def _moves(playback: Playback) -> Iterator[tuple[int, str]]:
    names, goal = list(map(wording.name_of, playback.record.players)), playback.game.goal
    for ms, player, move in playback.timeline:
        playback.step(1)
        outcome = playback.seats[player].outcomes[-1]
        drew = f" {card_label(outcome.card)}" if outcome.card else ""
        yield ms, f"{names[player]}: {move}{drew}, {outcome.progress}/{goal}"


def _endings(playback: Playback) -> list[tuple[int, str]]:
    record = playback.record
    return sorted(
        (record.end_of(row), f"{wording.name_of(row)}: {wording.ending(row)}")
        for row in record.players
    )
