"""The same engine: every field and option against the command."""

import csv
import json

import pyarrow as pa
import pytest

import matelane as ml
from common import MATE_IN_1, MATE_IN_2, ROOT, SEARCHES, TENSORS, answers, python

PRINTABLE = [name for name in ml.fields() if name not in TENSORS]
# Rows in memory have no file, and a table's `rest` is its later cells.
IN_MEMORY = [name for name in PRINTABLE if name not in ("file", "line", "rest")]

pytestmark = pytest.mark.filterwarnings("ignore::matelane.InvalidRowsWarning")


def command(path, fields, *options):
    ran = python("-m", "matelane", "scan", "--format=jsonl", "--fields", ",".join(fields), *options, path)
    assert ran.stdout, ran.stderr
    return [json.loads(line) for line in ran.stdout.splitlines()]


@pytest.fixture
def table(rows, tmp_path):
    with (tmp_path / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows, *zip(*rows.values(), strict=True)])
    return tmp_path / "rows.csv"


def test_every_field_of_a_position_equals_the_commands(rows, table):
    flags = ["--mate=2", "--perft=2", "--move=reply", "--rules=standard"]
    options = {**SEARCHES, "rules": "standard"}
    scanned = ml.scan(table, PRINTABLE, move="reply", **options).read_all()
    assert scanned.to_pylist() == command(table, PRINTABLE, *flags)
    analysed = ml.analyse(rows["FEN"], IN_MEMORY, move=rows["reply"], **options)
    analysed.validate(full=True)
    assert analysed.to_pylist() == scanned.select(IN_MEMORY).to_pylist()
    assert analysed.schema == scanned.select(IN_MEMORY).schema


def test_every_field_of_a_ply_equals_the_commands(movetexts, pgn, tmp_path):
    (path := tmp_path / "games.pgn").write_text(pgn)
    scanned = ml.scan(path, [*PRINTABLE, "Event"], each_ply=True, **SEARCHES).read_all()
    assert scanned.to_pylist() == command(path, [*PRINTABLE, "Event"], "--each-ply", "--mate=2", "--perft=2")
    names = IN_MEMORY + TENSORS
    scanned = ml.scan(path, names, each_ply=True, **SEARCHES).read_all()
    assert ml.analyse(None, names, play=movetexts, each_ply=True, **SEARCHES).equals(scanned)


def test_selection_equals_the_commands(rows, table):
    options = {"only": ["quiet", "check"], "drop": "duplicate", "where": ["pieces>6", "turn=w"]}
    flags = [
        "--only=quiet,check",
        "--drop=duplicate",
        "--where=pieces>6",
        "--where=turn=w",
        "--rules=standard",
    ]
    expected = command(table, ["game", "fen"], *flags)
    assert answers(rows["FEN"], "game,fen", rules="standard", **options) == expected
    assert ml.scan(table, "game,fen", rules="standard", **options).read_all().to_pylist() == expected


def test_plies_play_the_first_moves_as_the_command_does():
    path = ROOT / "data/positions/puzzles.csv"
    expected = command(path, ["played_fen"], "--play=Moves:1")
    assert ml.scan(path, "played_fen", play="Moves", plies=1).read_all().to_pylist() == expected
    puzzles = ml.scan(path, ["FEN", "Moves"], play=3).read_all()
    assert answers(puzzles["FEN"], "played_fen", play=puzzles["Moves"], plies=1) == expected


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_order_row_numbers_and_duplicates_do_not_depend_on_the_threads(boards, threads):
    epds = [board.epd() for board in boards if board.is_valid()] * 8
    first = {epd: row for row, epd in reversed(list(enumerate(epds, 1)))}
    kept = ml.analyse(epds, ["game", "epd"], drop="duplicate", threads=threads)
    assert list(zip(*kept.to_pydict().values(), strict=True)) == sorted(
        (row, epd) for epd, row in first.items()
    )


def test_the_usual_fields_follow_the_options():
    usual = ["status", "legal_moves", "mate_in_1"]
    assert answers(MATE_IN_1) == [dict(zip(usual, ["normal", 20, ["d1d8"]], strict=True))]
    assert ml.analyse(MATE_IN_2, mate=2).column_names == [*usual, "mate_in", "mate_moves"]
    assert ml.analyse(None, play="e4", each_ply=True).column_names == ["game", "ply", "fen", "move", *usual]
    assert ml.scan(ROOT / "data/positions/book.epd").schema.names == usual


def test_values_have_their_arrow_types_even_with_no_rows():
    table = ml.analyse([], "status,pieces,clock,is_check,fen,legal_uci,planes")
    assert len(table) == 0
    assert table.schema.types == [
        pa.dictionary(pa.int8(), pa.string()),
        pa.int64(),
        pa.float64(),
        pa.bool_(),
        pa.string(),
        pa.list_(pa.string()),
        pa.fixed_shape_tensor(pa.uint8(), [18, 8, 8]),
    ]


def test_show_is_the_commands_text_and_picture():
    board = ml.show(MATE_IN_2, mate=2, flip=True)
    show = ["-m", "matelane", "show", "--mate=2", "--flip", MATE_IN_2]
    assert board._repr_svg_() == board.svg == python(*show, "--svg").stdout
    assert f"{board}\n" == python(*show).stdout
    with pytest.raises(ValueError, match="no king"):
        ml.show("8/8/8/8/8/8/8/K7 w")
