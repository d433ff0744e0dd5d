"""Answers as NumPy arrays. These have no status to show a bad row in, so one is a `ValueError`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from . import _native
from ._options import Column, Settings, columns

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def squares(
    positions: Column | None, *, play: Column | None = None, **settings: Unpack[Settings]
) -> NDArray[np.uint8]:
    """An (n, 64) array, a1 to h8: 0 for empty, 1 to 6 for White's PNBRQK, and 7 to 12 for Black's."""
    return _tensor("squares", positions, play, settings)


def planes(
    positions: Column | None, *, play: Column | None = None, **settings: Unpack[Settings]
) -> NDArray[np.uint8]:
    """An (n, 18, 8, 8) array of zeros and ones, by rank and file from a1.

    Planes 0 to 11 are PNBRQKpnbrqk. 12 is all ones if White is to move, and 13 to 16 for the rights
    KQkq. 17 marks a legal capture en passant. `flip=True` shows Black's positions from Black's side.
    """
    return _tensor("planes", positions, play, settings)


def legal_mask(
    positions: Column | None, *, play: Column | None = None, **settings: Unpack[Settings]
) -> NDArray[np.bool_]:
    """For each position, whether each move of the `vocabulary` is legal."""
    return _tensor("legal_mask", positions, play, settings).view(bool)


def _tensor(
    field: str, positions: Column | None, play: Column | None, settings: Settings
) -> NDArray[np.uint8]:
    return _native.tensor(_native.Query(field, **settings), columns(positions, play, None))


def vocabulary(name: str = "searchless") -> list[str | None]:
    """The UCI move at each index of "searchless", "lc0" or "from-to", with None for gaps."""
    return _native.vocabulary(name)


def checkmate(cases: ArrayLike, *, backend: str | None = None) -> NDArray[np.bool_]:
    """Solves CodeChef's CHECKMATE: whether two rooks mate a lone king in one move.

    Each row of the (n, 6) `cases` is the x and y of the king and of each rook, from 1 to 8.
    """
    # The command starts faster without it.
    import numpy as np

    given = np.asarray(cases)
    if given.shape != (0,) and (given.shape[1:] != (6,) or given.dtype.kind not in "iu"):
        raise ValueError(f"cases must be integers of shape (n, 6), not {given.dtype} of shape {given.shape}")
    narrow = given.astype(np.uint8, copy=False)
    if (wrapped := narrow != given).any():
        index = wrapped.any(axis=1).argmax()
        raise ValueError(f"index {index}: the case is {given[index].tolist()}; coordinates run from 1 to 8")
    return _native.checkmate(_native.Query(backend=backend), narrow.T.tobytes()).view(bool)
