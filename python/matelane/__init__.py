"""Chess questions in bulk: statuses, legal moves, mates and tensors, for lists, columns and files.

>>> import matelane as ml
>>> ml.analyse(["6k1/5ppp/8/8/8/8/5PPP/3R2K1 w"]).to_pylist()
[{'status': 'normal', 'legal_moves': 20, 'mate_in_1': ['d1d8']}]

Importing `matelane.polars`, `matelane.duckdb` or `matelane.spark` brings the same to those engines.
"""

from ._arrays import checkmate, legal_mask, planes, squares, vocabulary
from ._native import VERSION, Board, InvalidRowsWarning
from ._tables import analyse, fields, scan, show

__version__ = VERSION
__all__ = [
    "Board",
    "InvalidRowsWarning",
    "analyse",
    "checkmate",
    "fields",
    "legal_mask",
    "planes",
    "scan",
    "show",
    "squares",
    "vocabulary",
]
