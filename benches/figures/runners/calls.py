"""Times calls of the Python package for python.rs, which asks for one run at a time."""

import functools
import pkgutil
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

import matelane as ml

# A shorter call is repeated for so many seconds, as in a caller's loop.
LEAST_TIME = 0.002


class Call(NamedTuple):
    """What to time, and how to print its result."""

    run: Callable[[], Any]
    text: Callable[[Any], str] = str


def lines(path: Path) -> list[str]:
    return path.read_text().splitlines()


def movetexts(path: Path) -> pa.Array:
    return pa.array([part for part in path.read_text().split("\n\n") if part.startswith("1.")])


def csv(table: pa.Table) -> str:
    """As the command prints it."""
    flat = (pc.binary_join(column, " ") if pa.types.is_list(column.type) else column for column in table)
    cells = (column.cast(pa.string()).fill_null("") for column in flat)
    rows = pc.binary_join_element_wise(*cells, ",").to_pylist()
    return "".join((row or '""') + "\n" for row in [",".join(table.column_names), *rows])


def analyse(path: Path, **options: object) -> Call:
    column = pa.array(lines(path))
    return Call(lambda: ml.analyse(column, **options), csv)


def analyse_list(path: Path, **options: object) -> Call:
    fens = lines(path)
    return Call(lambda: ml.analyse(fens, **options), csv)


def scan(path: Path, **options: object) -> Call:
    return Call(lambda: ml.scan(path, **options).read_all(), csv)


def arrays(path: Path, **options: object) -> Call:
    games = movetexts(path)
    return Call(lambda: ml.analyse(None, play=games, **options), lambda table: str(len(table)))


def tensor(path: Path, fields: list[str], **options: object) -> Call:
    return Call(functools.partial(getattr(ml, fields[0]), pa.array(lines(path)), **options))


def filling(path: Path, **options: object) -> Call:
    """Only fills an array of the tensor's shape."""
    shape = tensor(path, **options).run().shape
    return Call(lambda: np.ones(shape, np.uint8))


def checkmate(path: Path) -> Call:
    digits = np.frombuffer(path.read_bytes().partition(b"\n")[2], np.uint8)[::2]
    cases = (digits - ord("0")).reshape(-1, 6)
    return Call(lambda: ml.checkmate(cases), lambda mates: "".join(np.where(mates, "YES\n", "NO\n").tolist()))


@functools.lru_cache(maxsize=4)
def prepared(function: str, path: str, options: str) -> Call:
    """Turns the options of `scan` into keywords."""
    keywords: dict[str, object] = {}
    for option in options.split("--")[1:]:
        name, _, value = option.strip().partition(" ")
        typed = value.split(",") if name == "fields" else int(value) if value.isdigit() else value or True
        keywords[name.replace("-", "_")] = typed
    return pkgutil.resolve_name(function)(Path(path), **keywords)


def seconds(call: Call) -> float:
    start, runs = time.perf_counter(), 0
    while not runs or time.perf_counter() - start < LEAST_TIME:
        call.run()
        runs += 1
    return (time.perf_counter() - start) / runs


def serve() -> None:
    """Answers each line with the length of a reply, and the reply."""
    warnings.simplefilter("ignore", ml.InvalidRowsWarning)
    for line in sys.stdin:
        verb, *request = line.rstrip("\n").split("\t")
        call = prepared(*request)
        reply = (call.text(call.run()) if verb == "print" else str(seconds(call))).encode()
        sys.stdout.buffer.write(b"%d\n%b" % (len(reply), reply))
        sys.stdout.flush()
