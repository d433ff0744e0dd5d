"""What the engines' wrappers share."""

from collections.abc import Sequence

import pyarrow as pa

from . import _native
from ._options import Column, Names, Options, Settings


class Part:
    """Answers one part of an engine's rows after another, each on one thread, and warns of nothing.

    `given` says whether there are positions, moves to play and moves to judge. If the answers are
    `numbered`, their last column is the index of the row that each is for.
    """

    def __init__(
        self, fields: Names | None, given: Sequence[bool], options: Options | Settings, numbered: bool = False
    ) -> None:
        self._query = _native.Query(fields, **{"threads": 1, **options})  # type: ignore[arg-type]
        self._given = given
        self._numbered = numbered
        self.width = sum(given)
        # No rows have the same types as many, and a wrong query fails now rather than in a task.
        self.empty = self([[]] * self.width)

    def __call__(self, columns: Sequence[Column]) -> pa.Table:
        """Takes the columns that are given."""
        rest = iter(columns)
        return _native.analyse_part(
            self._query, [next(rest) if it else None for it in self._given], self._numbered
        )
