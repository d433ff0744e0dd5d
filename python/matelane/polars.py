"""Importing this gives Polars expressions the namespace `chess`, in eager, lazy and streaming plans.

>>> import polars as pl
>>> pl.DataFrame({"FEN": ["startpos"]}).select(pl.col("FEN").chess.legal_moves()).item()
20
"""

from collections.abc import Callable
from typing import Unpack, cast

import polars as pl
import pyarrow as pa

from . import _native
from ._options import Names, Settings
from ._part import Part


@pl.api.register_expr_namespace("chess")
class Chess:
    """`analyse`, and a method for each field, on a column of positions."""

    def __init__(self, positions: pl.Expr) -> None:
        self._positions = positions

    def analyse(
        self,
        fields: Names | None = None,
        *,
        play: pl.Expr | str | None = None,
        move: pl.Expr | str | None = None,
        **settings: Unpack[Settings],
    ) -> pl.Expr:
        """A struct of the `fields`, as `matelane.analyse` gives them.

        `play` and `move` are expressions or columns' names. For games, start from `pl.lit("startpos")`.
        """
        return self._map(fields, play, move, settings, pl.DataFrame.to_struct)

    def _map(
        self,
        fields: Names | None,
        play: pl.Expr | str | None,
        move: pl.Expr | str | None,
        settings: Settings,
        finish: Callable[[pl.DataFrame], pl.Series],
    ) -> pl.Expr:
        part = Part(fields, (True, play is not None, move is not None), settings)
        moves = [pl.col(it) if isinstance(it, str) else it for it in (play, move) if it is not None]

        def series(answers: pa.Table) -> pl.Series:
            return finish(cast(pl.DataFrame, pl.from_arrow(answers, rechunk=False)))

        def answer(rows: pl.Series) -> pl.Series:
            return series(part(rows.struct.unnest().get_columns() if moves else [rows]))

        # A struct brings a literal to the length of the columns.
        inputs = {str(index): column for index, column in enumerate([self._positions, *moves])}
        rows = pl.struct(**inputs) if moves else self._positions  # type: ignore[call-overload]
        answers: pl.Expr = rows.map_batches(answer, series(part.empty).dtype, is_elementwise=True)
        name = self._positions.meta.output_name(raise_if_undetermined=False)
        return answers.alias(name) if moves and name else answers


def _method(field: str, about: str, keywords: list[str]) -> Callable[..., pl.Expr]:
    def method(
        self: Chess,
        setting: int | pl.Expr | str | None = None,
        /,
        *,
        play: pl.Expr | str | None = None,
        move: pl.Expr | str | None = None,
        **settings: Unpack[Settings],
    ) -> pl.Expr:
        match setting, first:
            case None, _:
                pass
            case pl.Expr() | str(), "move":
                move = setting
            case int(), "mate" | "perft":
                settings[first] = setting
            case _:
                raise TypeError(f"{field} takes {takes} by position; name any other argument, as in play=")
        return self._map(field, play, move, settings, pl.DataFrame.to_series)

    first = next((keyword for keyword in keywords if keyword != "vocabulary"), None)
    takes = {None: "nothing", "move": "its move"}.get(first, "its depth, as an int,")
    method.__name__ = field
    method.__doc__ = f"{about}\n\nIt takes {takes} by position. The keywords are those of `analyse`."
    return method


for _field in _native.catalogue():
    setattr(Chess, _field[0], _method(*_field))
