"""What several test files need."""

import csv
import doctest
import re
import subprocess
import sys
import warnings
from pathlib import Path

import matelane as ml

ROOT = Path(__file__).parents[2]
MATE_IN_1 = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1"
MATE_IN_2 = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1"
TENSORS = ["squares", "planes", "legal_mask", "move_index"]
ROW_BY_ROW = [name for name in ml.fields() if name not in ("is_duplicate", "game")]
SEARCHES = {"mate": 2, "perft": 2}

# python-chess cannot read rights that are out of order.
with (ROOT / "data/positions/pitfalls.tsv").open() as file:
    PITFALLS = [
        row["fen"]
        for row in csv.DictReader(file, delimiter="\t")
        if row["rules"] == "standard" and row["want_status"] != "invalid" and "kqKQ" not in row["fen"]
    ]


def answers(*arguments, **options):
    """`analyse` as a list of rows, for input that is known to have invalid ones."""
    with warnings.catch_warnings(action="ignore", category=ml.InvalidRowsWarning):
        return ml.analyse(*arguments, **options).to_pylist()


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
        **options,
    )


def run_examples(folder, monkeypatch, on_spark):
    """Runs the manual's sessions in a `folder`: Spark's, or all the others."""
    (folder / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(folder)
    manual = (ROOT / "README.md").read_text() + (ROOT / "docs/python.md").read_text()
    sessions = re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL)
    text = "\n".join(session for session in sessions if ("pyspark" in session) == on_spark)
    examples = doctest.DocTestParser().get_doctest(text, {}, "the manual", None, None)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 0
    assert failed == 0
