"""Spark against `analyse`, from Parquet to Parquet, on two executors that are processes of their own."""

import contextlib
import os
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.sql import SparkSession

import matelane.spark
from common import ROW_BY_ROW, SEARCHES, answers, run_examples


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    os.environ.update(
        SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1", PYSPARK_PYTHON=sys.executable
    )
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": False,
        "spark.sql.shuffle.partitions": 2,
        "spark.sql.execution.arrow.maxRecordsPerBatch": 100,
    }
    # Relative paths are from where the driver's JVM starts.
    with contextlib.chdir(tmp_path_factory.mktemp("driver")):
        session = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate()
    with session:
        yield session


@pytest.fixture
def through_spark(spark, tmp_path):
    def run(columns, *arguments, **options):
        table = pa.table(columns, pa.schema((name, pa.string()) for name in columns))
        pq.write_table(
            table.add_column(0, "id", pa.array(range(len(table)), pa.int64())), tmp_path / "in.parquet"
        )
        frame = spark.read.parquet(str(tmp_path / "in.parquet")).repartition(4)
        matelane.spark.analyse(frame, *arguments, **options).write.parquet(str(tmp_path / "out"))
        # The sort is stable, so a game's plies stay in the order that they came in.
        return pq.read_table(tmp_path / "out").sort_by("id")

    return run


def test_the_executors_are_two_other_processes(spark):
    workers = (
        spark.sparkContext.parallelize(range(2), 2)
        .barrier()
        .mapPartitions(lambda _: [os.getppid()])
        .collect()
    )
    assert len({os.getpid(), *workers}) == 3


@pytest.mark.parametrize("part", [slice(None), slice(0), slice(5, 6)], ids=["mixed", "empty", "nulls"])
def test_spark_gives_every_field_as_analyse_does(through_spark, rows, part):
    columns, options = (
        {name: column[part] for name, column in rows.items()},
        {"rules": "standard", **SEARCHES},
    )
    found = through_spark(columns, "fen", ROW_BY_ROW, move="reply", **options)
    assert found.select(list(columns)).to_pydict() == columns
    assert found.column_names[3:] == ["matelane_fen" if name == "fen" else name for name in ROW_BY_ROW]
    added = found.drop_columns(["id", *columns]).rename_columns(ROW_BY_ROW)
    assert added.to_pylist() == answers(columns["FEN"], ROW_BY_ROW, move=columns["reply"], **options)


def test_a_game_is_repeated_for_each_selected_ply(through_spark, movetexts):
    games, options = (
        [*movetexts, None, "1. e5"],
        {"each_ply": True, "only": ("missed-mate", "check", "invalid")},
    )
    found = through_spark({"movetext": games}, None, iter(["ply", "fen"]), play="movetext", **options)
    expected = answers(None, ["game", "ply", "fen"], play=games, **options)
    assert len(expected) > len(games)
    assert found.to_pylist() == [
        {"id": row["game"] - 1, "movetext": games[row["game"] - 1], "ply": row["ply"], "fen": row["fen"]}
        for row in expected
    ]


def test_a_wrong_query_fails_on_the_driver(spark):
    frame = spark.createDataFrame([], "FEN string")
    with pytest.raises(ValueError, match="distinct on the field epd"):
        matelane.spark.analyse(frame, "FEN", drop="duplicate")
    with pytest.raises(ValueError, match="must name one of the columns"):
        matelane.spark.analyse(frame, "position")
    assert "game" not in matelane.spark.analyse(frame, "FEN", each_ply=True).columns


def test_the_manuals_example_prints_what_it_shows(spark, tmp_path, monkeypatch):
    run_examples(tmp_path, monkeypatch, on_spark=True)
