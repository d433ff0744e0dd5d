"""The columns and the keywords that the functions share."""

import sys
from collections.abc import Iterable
from typing import Literal, Protocol, TypeAlias, TypedDict


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: None = None) -> object: ...


Column: TypeAlias = str | Iterable[object] | ArrowStream
"""One string, any iterable, or a NumPy, pandas, Polars or Arrow column."""

Names: TypeAlias = str | Iterable[str]
Rules: TypeAlias = Literal["auto", "standard", "chess960"]


class Settings(TypedDict, total=False):
    """The keywords that leave one answer for each row."""

    mate: int | None
    """Look for a forced mate in at most so many moves, up to 20."""
    perft: int | None
    """The depth of the field `perft`, up to 20."""
    plies: int | None
    """Play only the first so many moves of `play`."""
    rules: Rules
    """How castling rights read."""
    vocabulary: str | Iterable[str | None] | None
    """What gives a move its index: "searchless", "lc0", "from-to", or a list of UCI moves."""
    flip: bool | None
    """Whether tensors show Black's positions from Black's side. It follows the vocabulary unless given."""
    threads: int | None
    """The most threads. The default is one for each core, or one under an engine."""
    backend: str | None
    """The instruction set. The default is MATELANE_BACKEND, or else the best."""


class Options(Settings, total=False):
    """Those, and the keywords that choose rows."""

    each_ply: bool
    """Answer every position along a row's moves."""
    only: Names | None
    """Keep only the rows of these kinds, such as "quiet"."""
    drop: Names | None
    """Leave out the rows of these kinds, such as "duplicate"."""
    where: Names | None
    """Keep the rows that pass all these tests, such as "pieces>6"."""


def columns(*given: Column | None) -> list[Column | None]:
    """The columns, with NumPy's as lists: pandas would refuse to give Arrow a column of mixed objects."""
    numpy = sys.modules.get("numpy")
    return [
        column.tolist()  # type: ignore[union-attr]
        if numpy and isinstance(getattr(column, "dtype", None), numpy.dtype)
        else column
        for column in given
    ]
