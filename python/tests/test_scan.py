"""Files through a reader."""

import gzip
import os
import sys

import pyarrow as pa
import pytest

import matelane as ml
from common import MATE_IN_1, MATE_IN_2, ROOT, python


def test_several_files_are_one_run(tmp_path):
    (first := tmp_path / "a.fen").write_text(f"{MATE_IN_1}\n")
    (second := tmp_path / "b.fen.gz").write_bytes(gzip.compress(f"{MATE_IN_1}\n{MATE_IN_2}\n".encode()))
    reader = ml.scan([first, str(second)], ["file", "line"], drop="duplicate")
    assert isinstance(reader, pa.RecordBatchReader)
    assert reader.read_all().to_pydict() == {"file": [str(first), str(second)], "line": [1, 2]}


def test_tags_are_text_and_can_be_tested(pgn, tmp_path):
    (path := tmp_path / "games.pgn").write_text(pgn)
    found = ml.scan(path, "WhiteElo", where="WhiteElo>=2080").read_all()
    assert found.to_pydict() == {"WhiteElo": ["2080", "2090"]}


def test_an_empty_file_and_an_empty_selection_still_have_a_schema(tmp_path):
    (empty := tmp_path / "empty").touch()
    for reader in ml.scan(empty), ml.scan([]), ml.scan(ROOT / "data/positions/book.epd", only="checkmate"):
        assert reader.read_all().equals(ml.analyse([]))


def test_a_column_that_is_spelt_like_a_field_is_text(tmp_path):
    (own := tmp_path / "own.csv").write_text(f"fen,pieces\n{MATE_IN_1},many\n")
    (bare := tmp_path / "bare.fen").write_text(f"{MATE_IN_1}\n")
    with pytest.warns(UserWarning, match="the field is matelane_pieces"):
        reader = ml.scan([own, bare], ["pieces", "matelane_pieces"])
    assert reader.read_next_batch().to_pylist() == [{"pieces": "many", "matelane_pieces": 9}]
    with pytest.raises(ValueError, match="a column in one file and a field in another"):
        reader.read_next_batch()


def test_invalid_rows_get_one_warning_at_the_end(tmp_path):
    (path := tmp_path / "rows.fen").write_text(f"{MATE_IN_1}\n8/8/8/8/8/8/8/K7 w\n" * 9000)
    with pytest.warns(ml.InvalidRowsWarning, match="9000 of 18000 rows .*line 2: Black has no king") as heard:
        assert ml.scan(path).read_all()["legal_moves"].null_count == 9000
    assert len(heard) == 1


def test_what_is_wrong_with_a_file_is_raised_by_the_call(tmp_path):
    book = ROOT / "data/positions/book.epd"
    (parquet := tmp_path / "rows.parquet").write_bytes(b"PAR1\x15\x04")
    for paths in tmp_path / "missing", [book, tmp_path / "missing"]:
        with pytest.raises(FileNotFoundError) as raised:
            ml.scan(paths)
        assert raised.value.filename == str(tmp_path / "missing")
    with pytest.raises(IsADirectoryError):
        ml.scan(tmp_path)
    with pytest.raises(ValueError, match=r"Parquet.*matelane\.analyse"):
        ml.scan([book, parquet])
    with pytest.raises(ValueError, match="did you mean PuzzleId"):
        ml.scan(ROOT / "data/positions/puzzles.csv", "PuzleId")


def test_a_move_that_the_vocabulary_lacks_is_told_with_its_line(tmp_path):
    (path := tmp_path / "games.pgn").write_text('[Event "a"]\n\n1. e4 *\n\n[Event "b"]\n\n1. d4 *\n')
    with pytest.raises(ValueError, match="line 5: the vocabulary lacks the legal move d2d4"):
        ml.scan(path, "move_index", each_ply=True, vocabulary=["e2e4"]).read_all()


def test_a_truncated_archive_is_an_error_after_its_rows(tmp_path):
    (path := tmp_path / "cut.gz").write_bytes(gzip.compress(f"{MATE_IN_1}\n".encode() * 200_000)[:-100])
    reader = ml.scan(path)
    assert len(reader.read_next_batch()) > 0
    with pytest.raises(ValueError, match="truncated"):
        reader.read_all()


def test_a_file_that_shrinks_is_an_exception(tmp_path):
    (path := tmp_path / "rows.fen").write_text(f"{MATE_IN_1}\n" * 400_000)
    reader = ml.scan(path, threads=2)
    os.truncate(path, 1000)
    with pytest.raises(OSError, match="shrank"):
        reader.read_all()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ten_times_the_games_take_no_more_memory(pgn, tmp_path):
    script = """
import sys, matelane as ml
plies = sum(map(len, ml.scan(sys.argv[1], ["planes", "fen"], each_ply=True, threads=1)))
print(plies, next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""

    def plies_and_peak(copies):
        (path := tmp_path / "games.pgn").write_text(pgn * copies)
        return map(int, python("-c", script, path).stdout.split())

    (few, small), (many, large) = plies_and_peak(50), plies_and_peak(500)
    assert many == 10 * few
    assert large < 1.25 * small


def test_a_reader_that_has_failed_fails_again(tmp_path):
    path = tmp_path / "late.fen"
    path.write_text("k7/8/8/8/8/8/8/K7 w\n" * 20_000 + "4k3/8/8/8/8/8/8/5K1R w K -\n")
    reader = ml.scan(path)
    for _ in range(2):
        with pytest.raises(ValueError, match="line 20001"):
            reader.read_all()
    with path.open() as file, pytest.raises(TypeError, match="takes paths"):
        ml.scan(file)
