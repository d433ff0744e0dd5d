"""Polars and DuckDB against `analyse`."""

import duckdb
import polars as pl
import pyarrow as pa
import pytest

import matelane.duckdb
import matelane.polars
from common import MATE_IN_2, ROW_BY_ROW, SEARCHES, answers
from matelane import _native

KEYWORDS = {name: keywords for name, _, keywords in _native.catalogue()}


@pytest.fixture(params=["mixed", "empty", "nulls"])
def table(request, rows):
    mixed = pa.table(rows)
    return {"mixed": mixed, "empty": mixed[:0], "nulls": mixed[5:6]}[request.param]


def expected(table, fields, **options):
    return answers(table["FEN"], fields, rules="standard", **options)


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_gives_every_field_as_analyse_does(table, engine, tmp_path):
    pl.DataFrame(table).write_parquet(path := tmp_path / "rows.parquet", row_group_size=100)
    struct = pl.col("FEN").chess.analyse(ROW_BY_ROW, move="reply", rules="standard", **SEARCHES)
    plan = pl.scan_parquet(path).select(struct.struct.unnest())
    found = plan.collect(engine=engine)
    assert found.schema == plan.collect_schema()
    assert found.to_dicts() == expected(table, ROW_BY_ROW, move=table["reply"], **SEARCHES)


def test_polars_has_a_method_for_each_field(table):
    options = {"move": "reply", "rules": "standard", **SEARCHES}
    found = pl.DataFrame(table).select(
        **{name: getattr(pl.col("FEN").chess, name)(**options) for name in ROW_BY_ROW}
    )
    assert found.to_dicts() == expected(table, ROW_BY_ROW, move=table["reply"], **SEARCHES)


def test_a_polars_method_takes_its_depth_or_its_move_first():
    position = pl.col("FEN").chess
    found = pl.DataFrame({"FEN": [MATE_IN_2], "reply": ["Kc7"]}).select(
        position.status(),
        mate=position.mate_in(2),
        perft=position.perft(1),
        verdict=position.verdict("reply", mate=2),
    )
    assert found.to_dicts() == [{"FEN": "normal", "mate": 2, "perft": 21, "verdict": "mate"}]
    for method, argument in [(position.played_fen, "reply"), (position.status, 3), (position.perft, "depth")]:
        with pytest.raises(TypeError, match="by position"):
            method(argument)


def test_polars_plays_games_from_a_literal(games, movetexts):
    found = pl.DataFrame({"game": movetexts}).select(pl.lit("startpos").chess.epd(play="game"))
    assert found.to_series().to_list() == [game.epd() for game in games]


def test_polars_refuses_what_needs_other_rows():
    position = pl.col("FEN").chess
    with pytest.raises(ValueError, match="distinct on the field epd"):
        position.is_duplicate()
    with pytest.raises(ValueError, match="row numbers"):
        position.analyse(["game"])
    with pytest.raises(ValueError, match="one answer"):
        position.analyse(only="quiet")


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as connection:
        matelane.duckdb.register(connection, rules="standard")
        yield connection


@pytest.mark.parametrize("name", ROW_BY_ROW)
def test_duckdb_gives_every_field_as_analyse_does(connection, table, name):
    needs = {
        key: value for key, value in {**SEARCHES, "move": table["reply"]}.items() if key in KEYWORDS[name]
    }
    arguments = ", ".join(["FEN", *("reply" if key == "move" else "2" for key in needs)])
    found = connection.from_arrow(table).select(f'chess_{name}({arguments}) as "{name}"')
    assert found.to_arrow_table().to_pylist() == expected(table, name, **needs)


def test_duckdb_plays_moves(connection, table):
    found = connection.from_arrow(table).select("chess_play(FEN, reply) as played_fen")
    assert found.to_arrow_table().to_pylist() == expected(table, "played_fen", play=table["reply"])


def test_a_depth_in_sql_may_differ_from_row_to_row(connection):
    found = connection.sql("select chess_perft('startpos', unnest([2, null, 0, 3, 2, 1]))").fetchall()
    assert [row[0] for row in found] == [400, None, 1, 8902, 400, 20]


def test_registering_again_replaces_the_settings():
    with duckdb.connect() as connection:
        for rules, castling in ("standard", "e1g1"), ("chess960", "e1h1"):
            matelane.duckdb.register(connection, rules=rules)
            found = connection.sql("select chess_move('4k3/8/8/8/8/8/8/4K2R w K -', 'O-O')")
            assert found.fetchall() == [(castling,)]


def test_plies_holds_for_chess_play_alone():
    with duckdb.connect() as connection:
        matelane.duckdb.register(connection, plies=1)
        assert connection.sql("select chess_turn(chess_play('startpos', 'e4 e5'))").fetchall() == [("b",)]


def test_an_error_under_an_engine_quotes_its_position():
    doubtful = "4k3/8/8/8/8/8/8/5K1R w K -"
    with pytest.raises(ValueError, match=f"^{doubtful}: castling is legal"):
        pl.select(pl.lit(doubtful).chess.status())


def test_duckdb_refuses_duplicates(connection):
    with pytest.raises(duckdb.Error, match="distinct on the field epd"):
        connection.sql("select chess_is_duplicate('startpos')").fetchall()
