"""Answers as Arrow tables, and as a picture."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Unpack

from . import _native
from ._options import Column, Names, Options, Rules, columns

if TYPE_CHECKING:
    import pyarrow as pa


def analyse(
    positions: Column | None,
    fields: Names | None = None,
    *,
    play: Column | None = None,
    move: Column | None = None,
    **options: Unpack[Options],
) -> pa.Table:
    """Answers each position, in order, with a column for each of the `fields`.

    Args:
        positions: FENs, or None for games that begin at the usual start.
        fields: Any names from `matelane.fields()`. The default is `status`, `legal_moves` and
            `mate_in_1`, and what `mate`, `perft`, `move` and `each_ply` add.
        play: For each row, moves to play first: SAN, UCI or PGN movetext, as text or as a list.
        move: For each row, a move to judge without playing it.
        options: `mate`, `perft`, `plies`, `each_ply`, `only`, `drop`, `where`, `rules`, `vocabulary`,
            `flip`, `threads` and `backend`.

    A bad or null position gets the status `invalid`, and one `InvalidRowsWarning` tells of all such.
    """
    return _native.analyse(_native.Query(fields, **options), columns(positions, play, move))


def scan(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    fields: Names | None = None,
    *,
    column: str | int | None = None,
    play: str | int | None = None,
    move: str | int | None = None,
    quotes: Literal["auto", "csv", "none"] = "auto",
    **options: Unpack[Options],
) -> pa.RecordBatchReader:
    """Streams the answers for one file or several, as `matelane scan` reads them, in flat memory.

    Args:
        paths: FEN or EPD lines, CSV, TSV, JSON or PGN; plain, zstd, gzip or zip.
        fields: As for `analyse`, and the input's own columns or tags, which come as text.
        column: The position's column, by name or by number from 1, if it is not to be detected.
        play: The column of moves to play first.
        move: The column of a move to judge.
        quotes: What quotes mean in a table.
        options: As for `analyse`.

    The work stops when the reader is dropped. A reader cannot cross a fork.
    """
    if hasattr(paths, "read"):
        raise TypeError("scan takes paths, not an open file")
    files = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    names = [None if name is None else str(name) for name in (column, play, move)]
    return _native.scan(_native.Query(fields, **options), files, names, quotes)


def show(
    position: str,
    *,
    mate: int | None = None,
    flip: bool = False,
    rules: Rules = "auto",
    threads: int | None = None,
) -> _native.Board:
    """Draws a position with its mates in up to `mate` moves: a picture in a notebook, and text elsewhere.

    `flip` draws it from Black's side. An invalid position is a `ValueError`.
    """
    return _native.show(_native.Query(mate=mate, rules=rules, threads=threads), position, flip)


def fields() -> dict[str, str]:
    """Every field's name, with what it means. Each `is_` field is also a kind, for `only` and `drop`."""
    return {name: about for name, about, _ in _native.catalogue()}
