"""An oracle that knows only `Board.legal` and `Board.play`, and endgames small enough for it."""

from dataclasses import replace
from random import Random

from samedeal_protocol import GAMES, Board, Position, shuffle
from samedeal_protocol.cards import card_of
from samedeal_server.solvers.players import Fitter, turn


class TooBig(Exception):
    pass


def best_progress(board, stock=(), limit=None):
    """The most progress that any moves reach. `stock` has the next card first."""
    best, seen, waiting = board.progress, set(), [(board, tuple(stock))]
    while waiting and best < board.game.goal:
        board, stock = waiting.pop()
        for move in board.legal():
            after, left = board.copy(), stock
            after.trail.clear()
            if move == "draw":
                after.play(move, stock[0])
                left = stock[1:]
            else:
                after.play(move)
                left = tuple(board.waste) if move == "redeal" else stock
            name = (*sorted(map(tuple, after.piles)), tuple(after.waste), left, after.redeals)
            if name not in seen:
                seen.add(name)
                waiting.append((after, left))
                best = max(best, after.progress)
        if limit and len(seen) > limit:
            raise TooBig
    return best


def can_win(board, stock=(), limit=None):
    return best_progress(board, stock, limit) == board.game.goal


def played(board, moves):
    board = board.copy()
    for move in moves:
        board.play(move)
    return board


def chateau_endgame(name, seed):
    """About a dozen cards on three or four piles: with all twelve, any such game is won."""
    chance = Random(seed)
    game = replace(GAMES[name], piles=chance.choice((3, 3, 4)))
    ranks = [13] * len(game.foundations)
    for _ in range(chance.randint(10, 13)):
        ranks[chance.randrange(min(len(ranks), 4 + seed % 2))] -= 1
    if game.decks > 1:  # The rules keep the first foundation of a suit ahead of the second.
        ranks = [rank for n in range(0, 8, 2) for rank in sorted(ranks[n : n + 2], reverse=True)]
    homes = list(zip(ranks, game.foundations, strict=True))
    cards = [card_of(rank, suit) for top, suit in homes for rank in range(top + 1, 14)]
    chance.shuffle(cards)
    piles = [cards[n :: game.piles] for n in range(game.piles)]
    return Board(game, piles, [card_of(top, suit) for top, suit in homes], [], 0, 0)


def german_endgame(name, seed, stock=0):
    """Eight runs with their last few cards in the waste and the stock. Returns board and stock."""
    chance, game = Random(seed), GAMES[name]
    piles = []
    for suit in "CDHS" * 2:
        base = chance.randrange(13)
        piles.append([card_of((base + game.step * n) % 13 + 1, suit) for n in range(13)])
    loose = [chance.choice(piles[: 1 + seed % 4]).pop() for _ in range(chance.randint(4, 12))]
    chance.shuffle(loose)
    redeals = game.redeals if stock else 0
    return Board(game, piles, [], loose[stock:], stock, redeals), loose[:stock]


def spent_german(name, seed):
    """Where playing what fits leaves a shuffled deal when it has drawn its last card."""
    position = Position(GAMES[name], shuffle(GAMES[name], str(seed)))
    while position.board.stock or position.board.redeals:
        for move in turn(Fitter(), position.board):
            position.play(move)
    return position.board
