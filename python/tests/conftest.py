"""Positions and games that python-chess has played at random, and rows that are no positions."""

import random

import chess
import chess.pgn
import pytest

from common import PITFALLS


def playout(seed, chess960=False):
    generator = random.Random(seed)
    board = chess.Board.from_chess960_pos(generator.randrange(960)) if chess960 else chess.Board()
    while not board.is_game_over() and board.ply() < 40 + seed * 37 % 200:
        moves = list(board.legal_moves)
        rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        board.push(generator.choice(rare if rare and generator.random() < 0.4 else moves))
    return board


def plies(game):
    board = game.root()
    for move in game.move_stack:
        yield board.copy(stack=False)
        board.push(move)
    yield board


@pytest.fixture(scope="session")
def games():
    return [playout(seed) for seed in range(20)]


@pytest.fixture(scope="session")
def boards(games):
    return [board for game in games for board in plies(game)] + [chess.Board(fen) for fen in PITFALLS]


@pytest.fixture(scope="session")
def chess960_boards():
    return [board for seed in range(8) for board in plies(playout(seed, chess960=True))]


@pytest.fixture(scope="session")
def movetexts(games):
    texts = []
    for board in games:
        game = chess.pgn.Game.from_board(board)
        for node in game.mainline():
            node.comment = f"[%eval 0.{node.ply()}] [%clk 0:0{node.ply() % 10}:07]"
        texts.append(game.accept(chess.pgn.StringExporter(headers=False, columns=None)))
    return texts


@pytest.fixture(scope="session")
def pgn(movetexts):
    return "".join(
        f'[Event "{n}"]\n[WhiteElo "{1900 + 10 * n}"]\n\n{text}\n\n' for n, text in enumerate(movetexts)
    )


@pytest.fixture(scope="session")
def rows(boards):
    """Columns of positions and of moves, with repeats, nulls and invalid rows among them."""
    some = boards[::9] + boards[-len(PITFALLS) :] + boards[:3]
    fens = [board.fen() for board in some]
    moves = [next(map(board.san, board.legal_moves), "Ka1") for board in some]
    fens[5:5] = [None, "no position", "8/8/8/8/8/8/8/K7 w", "startpos", "startpos"]
    moves[5:5] = ["e4", "e4", "Kb1", None, "e5"]
    return {"FEN": fens, "reply": moves}
