"""The manual and the docstrings say what is so."""

import doctest
import html
import importlib
import os
from xml.etree import ElementTree

import pytest

import matelane as ml
from common import MATE_IN_2, ROOT, TENSORS, run_examples


@pytest.mark.filterwarnings("ignore::matelane.InvalidRowsWarning")
def test_the_manuals_examples_print_what_they_show(tmp_path, monkeypatch):
    run_examples(tmp_path, monkeypatch, on_spark=False)


@pytest.mark.parametrize("module", ["matelane", "matelane.polars", "matelane.duckdb"])
def test_the_docstrings_examples_print_what_they_show(module):
    failed, tried = doctest.testmod(importlib.import_module(module))
    assert (failed, tried > 0) == (0, True)


def test_the_table_of_tensors_is_the_catalogue():
    rows = "".join(f"| `{name}` | {ml.fields()[name]} |\n" for name in TENSORS)
    assert rows in (ROOT / "docs/python.md").read_text()


def test_the_picture_is_what_show_gives():
    code = f"ml.show({MATE_IN_2.split(' -')[0]!r}, mate=2)"
    board = eval(code).svg
    height = int(ElementTree.fromstring(board).attrib["height"]) + 84
    cell = f"""<svg xmlns="http://www.w3.org/2000/svg" width="580" height="{height}">
<rect width="580" height="{height}" fill="#fff"/>
<rect x="72" y="16" width="492" height="36" rx="3" fill="#f5f5f5" stroke="#ccc"/>
<g font-family="monospace" font-size="14">
<text x="24" y="39" fill="#307fc1">[1]:</text><text x="84" y="39">{html.escape(code)}</text>
<text x="24" y="84" fill="#bf5b3d">[1]:</text>
</g>
<g transform="translate(72 68)">{board}</g>
</svg>
"""
    path = ROOT / "docs/notebook.svg"
    if "MATELANE_REWRITE" in os.environ:
        path.write_text(cell)
    assert path.read_text() == cell, "it is stale; run MATELANE_REWRITE=1 tests/run"
