import os
from collections.abc import Iterable, Sequence
from typing import Self, final

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ._options import Column, Names, Rules

__all__ = [
    "PREFIX",
    "VERSION",
    "Board",
    "InvalidRowsWarning",
    "Query",
    "analyse",
    "analyse_part",
    "catalogue",
    "checkmate",
    "command",
    "scan",
    "show",
    "tensor",
    "vocabulary",
]

PREFIX: str
VERSION: str

class InvalidRowsWarning(UserWarning): ...

@final
class Board:
    @property
    def svg(self) -> str: ...
    def _repr_svg_(self) -> str: ...

@final
class Query:
    def __new__(
        cls,
        fields: Names | None = None,
        *,
        only: Names | None = None,
        drop: Names | None = None,
        where: Names | None = None,
        mate: int | None = None,
        perft: int | None = None,
        each_ply: bool = False,
        plies: int | None = None,
        rules: Rules = "auto",
        vocabulary: str | Iterable[str | None] | None = None,
        flip: bool | None = None,
        threads: int | None = None,
        backend: str | None = None,
    ) -> Self: ...

def analyse(query: Query, columns: Sequence[Column | None]) -> pa.Table: ...
def analyse_part(query: Query, columns: Sequence[Column | None], numbered: bool) -> pa.Table: ...
def catalogue() -> list[tuple[str, str, list[str]]]: ...
def checkmate(query: Query, columns: bytes) -> NDArray[np.uint8]: ...
def command(words: Sequence[str]) -> int: ...
def scan(
    query: Query, paths: Sequence[str | os.PathLike[str]], columns: Sequence[str | None], quotes: str
) -> pa.RecordBatchReader: ...
def show(query: Query, position: str, flipped: bool) -> Board: ...
def tensor(query: Query, columns: Sequence[Column | None]) -> NDArray[np.uint8]: ...
def vocabulary(name: str) -> list[str | None]: ...
