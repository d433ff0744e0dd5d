"""Every kind of column, and every way for a call to be wrong."""

import chess
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import matelane as ml
from common import MATE_IN_1, answers

TEXT_TYPES = [
    pa.string(),
    pa.large_string(),
    pa.string_view(),
    pa.binary(),
    pa.large_binary(),
    pa.binary_view(),
]
COLUMNS = {
    "tuple": tuple,
    "iterator": iter,
    "bytes": lambda texts: [text and text.encode() for text in texts],
    "numpy objects": lambda texts: np.array(texts, object),
    "numpy text": lambda texts: np.array([text or "" for text in texts]),
    "pandas": pd.Series,
    "pandas objects": lambda texts: pd.Series([text or np.nan for text in texts], dtype=object),
    "pandas NA": lambda texts: pd.Series([text or pd.NA for text in texts], dtype=object),
    "pandas python strings": lambda texts: pd.Series(texts, dtype="string[python]"),
    "pandas categories": lambda texts: pd.Series(texts, dtype="category"),
    "polars": pl.Series,
    "polars categories": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "dictionary": lambda texts: pa.array(texts).dictionary_encode(),
    "dictionary with a null value": lambda texts: pa.array(texts).dictionary_encode("encode"),
    "chunked": lambda texts: pa.chunked_array([texts[:7], [], texts[7:8], texts[8:]], pa.string()),
    **{
        f"sliced {type}": lambda texts, type=type: pa.array(["a", None, *texts, "z"], type)[2:-1]
        for type in TEXT_TYPES
    },
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_every_kind_of_column_reads_as_a_list_does(rows, kind):
    # Long enough for several slices.
    fens, moves, column = rows["FEN"] * 25, rows["reply"] * 25, COLUMNS[kind]
    assert answers(column(fens), "fen,verdict", move=column(moves)) == answers(
        fens, "fen,verdict", move=moves
    )
    assert answers(column(fens), "epd,error", play=column(moves)) == answers(fens, "epd,error", play=moves)


@pytest.mark.parametrize(
    "column",
    [
        list,
        pa.array,
        pl.Series,
        lambda lists: pa.array([["x"], *lists], pa.large_list(pa.string()))[1:],
        lambda lists: pa.array([["x", "y"], *lists], pa.list_(pa.string(), 2))[1:],
        lambda lists: pa.array(lists).to_pandas(),
        lambda lists: list(pa.array(lists)),
    ],
)
def test_moves_may_be_lists(column):
    found = answers(None, "ply,error", play=column([["e4", "e7e5"], None, ["e4", None]]))
    assert found == answers(None, "ply,error", play=["e4 e7e5", None, "e4 None"])
    assert [row["ply"] for row in found] == [2, None, None]


def test_lists_may_all_be_empty():
    assert answers(None, "ply", play=pl.Series([[], None])) == [{"ply": 0}, {"ply": None}]


def test_positions_and_moves_may_be_those_of_python_chess(games):
    assert ml.analyse(games, "epd")["epd"].to_pylist() == [game.epd() for game in games]
    found = ml.analyse(None, "epd", play=[game.move_stack for game in games])
    assert found["epd"].to_pylist() == [game.epd() for game in games]
    assert answers(MATE_IN_1, "verdict", move=[chess.Move.from_uci("d1d8")]) == [{"verdict": "mate"}]


@pytest.mark.parametrize(
    "column",
    [
        [None],
        pa.nulls(1),
        pa.chunked_array([pa.nulls(1)]),
        pl.Series([None]),
        pd.Series([np.nan]),
        [7],
        ["\ud800"],
        pd.Series([7], dtype=object),
    ],
)
def test_what_is_no_position_is_an_invalid_row(column):
    assert answers(column) == [{"status": "invalid", "legal_moves": None, "mate_in_1": None}]


def test_bytes_that_are_not_utf_8_come_back_as_valid_text():
    assert answers([MATE_IN_1.encode() + b" caf\xe9"], "rest") == [{"rest": "caf\ufffd"}]


def test_one_warning_gives_the_number_of_invalid_rows_and_the_first_cause():
    fens = [MATE_IN_1] * 20_000
    fens[9000], fens[15_000] = "8/8/8/8/8/8/8/K7 w", None
    with pytest.warns(ml.InvalidRowsWarning) as heard:
        assert len(ml.analyse(fens)) == len(fens)
    assert [str(it.message) for it in heard] == [
        "2 of 20000 rows are invalid, first row 9000: Black has no king"
    ]
    assert heard[0].filename == __file__


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fields": ["legal_move"]}, "did you mean legal_moves"),
        ({"fields": []}, "at least one field"),
        ({"only": "quite"}, "did you mean quiet"),
        ({"where": "pieces"}, "needs one of"),
        ({"where": "planes=1"}, "cannot compare a tensor"),
        ({"fields": "mate_in"}, "pass mate=N"),
        ({"fields": "move_index"}, "pass move=COLUMN or each_ply=True"),
        ({"mate": 300}, "from 1 to 20"),
        ({"perft": -1}, "from 0 to 20"),
        ({"plies": -1}, "plies"),
        ({"plies": 1}, "plies needs a column of moves"),
        ({"threads": 0}, "threads"),
        ({"rules": "atomic"}, "chess960"),
        ({"backend": "gpu"}, "no backend"),
        ({"vocabulary": "leela"}, "searchless, lc0, from-to"),
        ({"play": ["e4", "d4"]}, "1 in positions, and 2 in play"),
        ({"move": []}, "1 in positions, and 0 in move"),
        ({"positions": None, "move": "e4"}, "pass positions"),
        ({"positions": ["startpos"] * 9000 + ["4k3/8/8/8/8/8/8/5K1R w K -"]}, 'row 9000: .*rules="chess960"'),
    ],
)
def test_a_wrong_call_is_a_value_error_that_says_why(options, message):
    with pytest.raises(ValueError, match=message):
        ml.analyse(**{"positions": [MATE_IN_1], **options})


@pytest.mark.parametrize(
    "column", [pa.array([1]), pa.table({"FEN": [MATE_IN_1]}), pl.DataFrame({"a": ["b"]})]
)
def test_a_column_must_hold_text(column):
    with pytest.raises(TypeError, match="positions must be a column of text"):
        ml.analyse(column)
