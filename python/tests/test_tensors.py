"""Tensors against ones built with python-chess."""

import hashlib

import chess
import numpy as np
import pyarrow as pa
import pytest

import matelane as ml
from common import MATE_IN_1, answers


def shown(board, flip):
    return board.mirror() if flip and board.turn == chess.BLACK else board


def squares(board, flip):
    pieces = map(shown(board, flip).piece_at, chess.SQUARES)
    return [0 if piece is None else "PNBRQKpnbrqk".index(piece.symbol()) + 1 for piece in pieces]


def planes(board, flip):
    seen, result = shown(board, flip), np.zeros((18, 64), np.uint8)
    result[:12] = np.arange(1, 13)[:, None] == squares(board, flip)
    result[12] = board.turn == chess.WHITE
    for plane, colour in [(13, chess.WHITE), (15, chess.BLACK)]:
        result[plane] = seen.has_kingside_castling_rights(colour)
        result[plane + 1] = seen.has_queenside_castling_rights(colour)
    if seen.has_legal_en_passant():
        result[17, seen.ep_square] = 1
    return result.reshape(18, 8, 8)


def indexer(name, flip):
    places = {uci: index for index, uci in enumerate(ml.vocabulary(name))}

    def index(board, move):
        uci = board.uci(move, chess960=name == "lc0" or board.chess960)
        if flip and board.turn == chess.BLACK:
            uci = uci.translate(str.maketrans("12345678", "87654321"))
        return places.get(uci, places.get(uci[:4]))

    return index


@pytest.fixture(params=["standard", "chess960"])
def variant(request, boards, chess960_boards):
    chosen = boards if request.param == "standard" else chess960_boards
    return chosen, [board.fen(en_passant="fen") for board in chosen], request.param


@pytest.mark.parametrize("flip", [False, True])
def test_squares_and_planes_equal_those_of_python_chess(variant, flip):
    boards, fens, rules = variant
    found = ml.planes(fens, flip=flip, rules=rules)
    assert found.dtype == np.uint8
    assert np.array_equal(found, [planes(board, flip) for board in boards])
    assert found.any(axis=(0, 2, 3))[:17].all()
    assert ml.squares(fens, flip=flip, rules=rules).tolist() == [squares(board, flip) for board in boards]


@pytest.mark.parametrize(
    ("name", "flip"),
    [("searchless", None), ("searchless", True), ("lc0", None), ("lc0", False), ("from-to", None)],
)
def test_masks_and_indices_equal_those_of_python_chess(variant, name, flip):
    boards, fens, rules = variant
    index, options = (
        indexer(name, name == "lc0" if flip is None else flip),
        {"vocabulary": name, "flip": flip},
    )
    mask = ml.legal_mask(fens, rules=rules, **options)
    assert (mask.dtype, mask.shape) == (bool, (len(fens), len(ml.vocabulary(name))))
    assert [set(row.nonzero()[0]) for row in mask] == [
        {index(board, move) for move in board.legal_moves} for board in boards
    ]
    moves = [
        (fen, board, move) for fen, board in zip(fens, boards, strict=True) for move in board.legal_moves
    ]
    found = ml.analyse(
        [it[0] for it in moves], "move_index", move=[it[2].uci() for it in moves], rules=rules, **options
    )
    assert found["move_index"].to_pylist() == [index(board, move) for _, board, move in moves]


@pytest.mark.parametrize("threads", [1, 3])
def test_arrow_tensors_equal_the_arrays_and_reach_numpy_without_a_copy(boards, threads):
    fens, options = [board.fen() for board in boards] * 3, {"rules": "standard", "threads": threads}
    table = ml.analyse(fens, ["squares", "planes", "legal_mask"], **options)
    for name in table.column_names:
        chunks = [chunk.to_numpy_ndarray() for chunk in table[name].chunks]
        assert np.array_equal(np.concatenate(chunks), getattr(ml, name)(fens, **options))
        assert chunks[0].ctypes.data == table[name].chunk(0).storage.values.buffers()[1].address


def test_the_named_vocabularies_are_those_of_their_models():
    for name, digest in [("searchless", "467a89204a9f8554"), ("lc0", "c4c47aca96e21399")]:
        assert hashlib.sha256(" ".join(ml.vocabulary(name)).encode()).hexdigest().startswith(digest)
    names = chess.SQUARE_NAMES
    assert ml.vocabulary("from-to") == [
        None if start == end else start + end for start in names for end in names
    ]


def test_a_models_own_list_serves_with_gaps_and_without_promotions():
    own = ["h1h2", None, "a7a8", "h1g1", "h1g2", "a7a8n"]
    fen = "7k/P7/8/8/8/8/8/7K w"
    assert ml.legal_mask(fen, vocabulary=own).tolist() == [[True, False, True, True, True, True]]
    found = ml.analyse([fen] * 3, "move_index", move=["a8=Q", "a8=N", "a8=K"], vocabulary=own)
    assert found["move_index"].to_pylist() == [2, 5, None]
    with pytest.raises(ValueError, match="row 5000: the vocabulary lacks the legal move d1a1"):
        ml.legal_mask([fen] * 5000 + [MATE_IN_1], vocabulary=own)


@pytest.mark.parametrize(("own", "message"), [(["e2e4", "<pad>"], "entry 1 "), (["e2e4"] * 2, "e2e4 twice")])
def test_a_vocabulary_must_list_distinct_moves(own, message):
    with pytest.raises(ValueError, match=message):
        ml.legal_mask(MATE_IN_1, vocabulary=own)


@pytest.mark.parametrize("own", [{"e2e4": 1, "d2d4": 0}, {"e2e4", "d2d4"}])
def test_a_vocabulary_must_have_an_order(own):
    with pytest.raises(TypeError, match="a list with the move at each index"):
        ml.legal_mask(MATE_IN_1, vocabulary=own)


def test_a_pass_and_the_end_of_a_game_have_no_index():
    found = ml.analyse(None, "move_index", play="1. e4 --", each_ply=True, vocabulary="from-to")
    assert found["move_index"].to_pylist() == [64 * chess.E2 + chess.E4, None, None]


def test_an_invalid_row_is_null_in_a_table_and_an_error_in_an_array():
    fens, names = [None, MATE_IN_1, "8/8"], ["squares", "planes", "legal_mask"]
    nulls = dict.fromkeys(names)
    assert answers(fens, names) == [nulls, *answers(MATE_IN_1, names), nulls]
    assert answers(fens, names, drop="invalid") == answers(MATE_IN_1, names)
    for function in (ml.squares, ml.planes, ml.legal_mask):
        with pytest.raises(ValueError, match="row 9000: Black has no king"):
            function([MATE_IN_1] * 9000 + ["8/8/8/8/8/8/8/K7 w"] * 9000)


def test_no_rows_give_an_empty_array_of_the_right_shape():
    assert ml.planes([]).shape == (0, 18, 8, 8)
    assert ml.legal_mask(pa.array([], pa.string()), vocabulary="lc0").shape == (0, 1858)


def test_an_array_cannot_leave_out_rows():
    with pytest.raises(ValueError, match="one answer"):
        ml.planes(MATE_IN_1, only="check")
