"""The browser's rules, against the reference vectors and against the server's."""

import json
import random

import pytest
import pytest_asyncio

from samedeal_protocol import GAMES, IllegalMove, Position, shuffle
from tests.support.boards import VECTORS
from tests.support.source_modules import run_with_source
from tests.support.visitor import IN_BROWSER

pytestmark = IN_BROWSER

# For each position of a game: what is legal, the safe move, and why one other move is refused.
_PLAY = """async (games) => {
    const { Position } = source["rules/playback"];
    const { gameNamed } = source["rules/games"];
    return games.map(({ game, cards, moves, wrong }) => {
        const position = new Position(gameNamed(game), cards);
        const { board } = position;
        const seen = [...moves, null].map((move, n) => {
            let refusal = null;
            try { board.copy().play(wrong[n]); } catch (error) { refusal = error.message; }
            const facts = [board.legal().sort().join(" "), board.safeMove(), refusal];
            if (move) position.play(move);
            return facts;
        });
        return { seen, piles: board.piles.map((pile) => pile.join(" ")), progress: board.progress };
    });
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def in_browser(visit, server):
    visitor = await visit(server, "#/rules")
    await visitor.sees("Controls")
    return lambda games: run_with_source(visitor.page, _PLAY, games)


async def test_every_position_of_the_vectors_agrees(in_browser):
    vectors = [json.loads(line) for line in VECTORS.read_text().splitlines()]
    games = [
        {**v, "cards": v["cards"].split(), "wrong": ["1-1"] * len(v["legal"])} for v in vectors
    ]
    for vector, found in zip(vectors, await in_browser(games), strict=True):
        assert [legal for legal, _, _ in found["seen"]] == vector["legal"]
        assert (found["piles"], found["progress"]) == (vector["piles"], vector["progress"])


def random_game(game, seed):
    chance, cards = random.Random(seed), shuffle(game, str(seed))
    position, moves, wrong, seen = Position(game, cards), [], [], []
    piles = [str(n) for n in range(1, game.piles + 1)]
    every_move = [f"{a}-{b}" for a in ["w", *piles] for b in ["f", *piles]] + ["draw", "redeal"] * 9
    while True:
        board, legal = position.board, sorted(position.board.legal())
        wrong.append(chance.choice([move for move in every_move if move not in legal]))
        with pytest.raises(IllegalMove) as refusal:
            position.play(wrong[-1])
        seen.append([" ".join(legal), board.safe_move(), str(refusal.value)])
        if not legal or len(moves) == 500:
            return {"game": game.name, "cards": list(cards), "moves": moves, "wrong": wrong}, seen
        moves.append(chance.choice(legal))
        position.play(moves[-1])


async def test_random_games_agree_with_the_server_down_to_the_words_of_a_refusal(in_browser):
    played = [random_game(game, seed) for game in GAMES.values() for seed in range(4)]
    found = await in_browser([game for game, _ in played])
    assert [each["seen"] for each in found] == [seen for _, seen in played]
