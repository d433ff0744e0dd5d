"""The peers of the Python package, as calls for benches/figures/runners/calls.py."""

from pathlib import Path

import pyarrow as pa
import rust_chess
import rust_pgn_reader_python_binding as binding
from calls import Call, lines, movetexts


def counts(path: Path) -> Call:
    fens = lines(path)

    def call() -> tuple[list[bool], list[int]]:
        boards = rust_chess.BoardBatch.from_fens(fens, rust_chess.RepetitionDetectionMode.NONE)
        return boards.is_check(), [len(moves) for moves in boards.generate_legal_moves()]

    def text(answers: tuple[list[bool], list[int]]) -> str:
        names = [["stalemate", "normal"], ["checkmate", "check"]]
        rows = (f"{names[check][moves > 0]},{moves}\n" for check, moves in zip(*answers, strict=True))
        return "status,legal_moves\n" + "".join(rows)

    return Call(call, text)


def arrays(path: Path) -> Call:
    games = pa.chunked_array([movetexts(path)])
    return Call(lambda: binding.parse_games(games, num_threads=1), lambda parsed: str(parsed.num_positions))
