"""Lazy frames on Parquet: ``python -m benchmarks.engines FOLDER``. It writes about 4 GB there."""

import importlib.util
import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import duckdb
import polars as pl
from sklearn.metrics import roc_auc_score

import wvplots_py as wv
from benchmarks.timing import header, race, row, scored

ROWS, SPARK_ROWS, BUCKETS = 200_000_000, 5_000_000, 65_536
#: A query for each kind of score, and the range that the plain group-by divides into buckets.
SCORES = {
    "probabilities": ("select x, x >= random() y from (select random() x from range({}))", 0, 1),
    "logits": (
        "select y::int + sqrt(-2 * ln(random())) * cos(2 * pi() * random()) x, y "
        "from (select random() < 0.3 y from range({}))",
        -6,
        7,
    ),
}


def local_spark():
    """A two-core Spark session that listens on loopback only."""
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "8g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
    }
    return SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()


def parquet(folder, kind, rows):
    path = Path(folder) / f"{kind}-{rows}.parquet"
    if not path.exists():
        duckdb.sql("set enable_progress_bar = false")
        duckdb.sql(SCORES[kind][0].format(rows)).write_parquet(str(path))
    return str(path)


def measure(engine, path, low, high):
    """In a process of its own: our time, a plain group-by's, and our peak memory in MB."""
    scale = BUCKETS / (high - low)
    duckdb.sql("set enable_progress_bar = false")

    def ours():
        frame = duckdb.read_parquet(path) if engine == "DuckDB" else pl.scan_parquet(path)
        assert wv.threshold_sweep(frame, "x", "y").auc_error_bound < 1e-5

    def plain():
        if engine == "DuckDB":
            duckdb.read_parquet(path).aggregate(
                f"floor((x - {low}) * {scale})::bigint b, count(*), sum(y::int)", "b"
            ).to_arrow_table()
        else:
            bucket = ((pl.col("x") - low) * scale).floor().cast(pl.Int64)
            pl.scan_parquet(path).group_by(bucket).agg(pl.len(), pl.col("y").sum()).collect(
                engine="streaming"
            )

    ours()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return *race(ours, plain), peak


def against_spark(path):
    from pyspark.ml.evaluation import BinaryClassificationEvaluator

    with local_spark() as session:
        frame = session.read.parquet(path).selectExpr("x", "cast(y as double) y")
        evaluator = BinaryClassificationEvaluator(rawPredictionCol="x", labelCol="y")
        ours, theirs = race(
            lambda: wv.threshold_sweep(frame, "x", "y").auc, lambda: evaluator.evaluate(frame)
        )
    print(
        f"\nSpark, {SPARK_ROWS:.0e} rows: {ours:.1f} s, "
        f"{theirs / ours:.1f}x BinaryClassificationEvaluator"
    )


def in_new_process(work, *args):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *args).result()


def scikit_learn_rate():
    d = scored(10_000_000)
    return len(d) / race(lambda: roc_auc_score(d["y"], d["x"]))[0]


if __name__ == "__main__":
    rate = in_new_process(scikit_learn_rate)
    header(
        "Engine",
        "Scores",
        "Time",
        "Over one group-by",
        "Rows a second over scikit-learn's",
        "Peak memory",
    )
    for kind, (_, *span) in SCORES.items():
        path = in_new_process(parquet, sys.argv[1], kind, ROWS)
        for engine in ("DuckDB", "polars"):
            ours, plain, peak = in_new_process(measure, engine, path, *span)
            row(
                engine,
                kind,
                f"{ours:.1f} s",
                f"{ours / plain:.1f}x",
                f"{ROWS / ours / rate:.1f}x",
                f"{peak:.0f} MB",
            )
    if importlib.util.find_spec("pyspark"):
        against_spark(parquet(sys.argv[1], "probabilities", SPARK_ROWS))
