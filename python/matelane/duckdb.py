"""SQL functions for DuckDB: `chess_NAME` for each field, and `chess_play`.

>>> import duckdb
>>> connection = duckdb.connect()
>>> register(connection)
>>> connection.sql("select chess_perft(chess_play('startpos', '1. e4'), 2)").fetchall()
[(600,)]
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias, Unpack

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
from duckdb.func import ARROW, SPECIAL
from duckdb.sqltypes import BIGINT, VARCHAR, DuckDBPyType

from . import _native
from ._options import Settings
from ._part import Part

_Vector: TypeAlias = "pa.ChunkedArray[Any]"
_Function: TypeAlias = Callable[..., Any]


def register(connection: duckdb.DuckDBPyConnection, **settings: Unpack[Settings]) -> None:
    """Adds the functions to a `connection`, with `settings` such as `rules` and `vocabulary` for them all.

    Each takes a position, and then the depth or the move if its field needs one: `chess_status(fen)`,
    `chess_mate_in(fen, 3)`, `chess_verdict(fen, move)`. `chess_play(fen, moves)` gives the FEN after
    the moves.
    """

    def add(name: str, function: _Function, parameters: Sequence[DuckDBPyType], result: pa.DataType) -> None:
        sql_type = connection.from_arrow(pa.schema([(name, result)]).empty_table()).types[0]
        # DuckDB counts a function's parameters.
        counted: _Function = (
            (lambda a: function(a)) if len(parameters) == 1 else (lambda a, b: function(a, b))
        )
        # A notebook's cell may be run again, with other settings.
        with contextlib.suppress(duckdb.InvalidInputException):
            connection.remove_function(f"chess_{name}")
        connection.create_function(
            f"chess_{name}", counted, [*parameters], sql_type, type=ARROW, null_handling=SPECIAL
        )

    def add_part(name: str, part: Part) -> None:
        add(name, lambda *rows: part(rows).column(0), [VARCHAR] * part.width, part.empty.schema.types[0])

    add_part("play", Part("played_fen", (True, True, False), settings))
    # No other function has moves to play.
    settings["plies"] = None
    for field, _, keywords in _native.catalogue():
        if depth := next((keyword for keyword in keywords if keyword in ("mate", "perft")), None):
            search = _Search(field, depth, settings)
            add(field, search, [VARCHAR, BIGINT], search.type)
            continue
        try:
            add_part(field, Part(field, (True, False, "move" in keywords), settings))
        except ValueError as refusal:
            # The settings have passed above, so it is the field. A call is to say what to do instead.
            add(field, functools.partial(_refuse, str(refusal)), [VARCHAR], pa.bool_())


def _refuse(message: str, _positions: _Vector) -> _Vector:
    raise ValueError(message)


class _Search:
    """A field whose depth is an argument, and so may differ from row to row."""

    def __init__(self, field: str, keyword: str, settings: Settings) -> None:
        self._part = functools.cache(
            lambda depth: Part(field, (True, False, False), {**settings, keyword: depth})  # type: ignore[arg-type]
        )
        self.type: Any = self._part(1).empty.schema.types[0]

    def __call__(self, positions: _Vector, depths: _Vector) -> _Vector:
        distinct: list[Any] = depths.unique().to_pylist()
        if len(distinct) == 1:
            return self._answer(positions, distinct[0])
        masks: Iterator[_Vector] = (pc.is_in(depths, pa.array([depth], depths.type)) for depth in distinct)
        groups = [pc.indices_nonzero(mask) for mask in masks]
        answers = [
            self._answer(positions.take(rows), depth) for rows, depth in zip(groups, distinct, strict=True)
        ]
        joined: _Vector = pa.chunked_array(
            [chunk for answer in answers for chunk in answer.chunks], self.type
        )
        return joined.take(pc.sort_indices(pa.concat_arrays(groups)))

    def _answer(self, positions: _Vector, depth: int | None) -> _Vector:
        if depth is None:
            return pa.chunked_array([pa.nulls(len(positions), self.type)])
        return self._part(depth)([positions]).column(0)
