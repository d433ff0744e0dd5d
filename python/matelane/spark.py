"""`analyse` for Spark's dataframes. Every executor needs this package installed."""

from collections.abc import Iterable, Iterator
from typing import Unpack

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from . import _native
from ._options import Names, Options
from ._part import Part

# Each ply repeats its game's columns, so Spark's 10,000 rows at a time could become gigabytes.
_GAMES_AT_A_TIME = 512


def analyse(
    frame: DataFrame,
    positions: str | None,
    fields: Names | None = None,
    *,
    play: str | None = None,
    move: str | None = None,
    **options: Unpack[Options],
) -> DataFrame:
    """The `frame` with the `fields` added, as `matelane.analyse` gives them.

    `positions`, `play` and `move` name columns. A row that is not selected is left out, and under
    `each_ply` a row is repeated for each of its plies. A field whose name the frame has already, in
    any letter case, gets the prefix `matelane_`.
    """
    given = [name is not None for name in (positions, play, move)]
    inputs = [_index(frame.columns, name) for name in (positions, play, move) if name is not None]

    # The executors make their own part from these, which must survive pickling.
    fields, options = _listed(fields), {key: _listed(value) for key, value in options.items()}  # type: ignore[assignment]
    names, types = list(frame.columns), []
    for field in list(Part(fields, given, options, numbered=True).empty.schema)[:-1]:
        names.append(_name_beside(field.name, names))
        # Spark has neither unsigned bytes nor lists of a fixed length.
        types.append(pa.list_(pa.int8()) if pa.types.is_fixed_size_list(field.type) else field.type)

    def answer(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        part = Part(fields, given, options, numbered=True)
        for batch in batches:
            step = _GAMES_AT_A_TIME if options.get("each_ply") else max(len(batch), 1)
            for rows in (batch.slice(start, step) for start in range(0, len(batch), step)):
                for answers in part([rows.column(index) for index in inputs]).to_batches():
                    *added, numbers = answers.columns
                    cast = [column.cast(wanted) for column, wanted in zip(added, types, strict=True)]
                    yield pa.RecordBatch.from_arrays([*rows.take(numbers).columns, *cast], names)

    added = from_arrow_schema(pa.schema(zip(names[len(frame.columns) :], types, strict=True)))
    return frame.mapInArrow(answer, StructType([*frame.schema, *added]))


def _listed(value: object) -> object:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value


def _index(columns: list[str], name: str) -> int:
    """Spark ignores letter case unless it must tell two columns apart."""
    exact = [index for index, column in enumerate(columns) if column == name]
    match exact or [index for index, column in enumerate(columns) if column.lower() == name.lower()]:
        case [index]:
            return index
        case _:
            raise ValueError(f"{name!r} must name one of the columns {columns}")


def _name_beside(name: str, taken: list[str]) -> str:
    while name.lower() in (other.lower() for other in taken):
        name = _native.PREFIX + name
    return name
